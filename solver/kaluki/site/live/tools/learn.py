"""Draw one step of the path: the game in brief, or a lesson with what has come of a try."""

from collections.abc import Sequence
from itertools import chain, islice, takewhile
from typing import TypedDict

from kaluki.cards import spell
from kaluki.games.codec import move_text, parts_of
from kaluki.games.moves import CountPoints
from kaluki.lessons.coach import Show, Trap
from kaluki.lessons.exercise import Exercise, Outcome, exercise_for
from kaluki.lessons.lesson import Lesson, lessons_of, the_rule, what_it_teaches
from kaluki.operations.fields import Json
from kaluki.operations.replies import refusal_in_words
from kaluki.play.match import Match
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import playing, positions
from kaluki.site.live.controls import button, labelled, typed_in
from kaluki.site.live.first_screen import first_screen
from kaluki.site.live.markup import Content, Html, fold, join, prose, tag
from kaluki.site.live.rulings import Renderer, look_and_sign
from kaluki.site.live.summary import in_prose

BRIEF, WHOLE_HAND = "brief", "hand"  # The path begins and ends with these steps.


class DrawnStep(TypedDict):
    step: str
    path: Html
    words: Html
    table: Html
    notes: Html
    actions: Html
    more: Html
    moves: list[str]  # The page sends the moves so far back with the next move.
    status: str  # This is the try's status, `hinted` after a hint, or else empty.


def answer(oracle: Oracle, render: Renderer, message: Json) -> DrawnStep:
    """Draw a step of the path, or the game in brief if these rules have no such step."""
    rules = oracle.find(message["rules"])
    lessons = lessons_of(rules)
    lesson = next((each for each in lessons if each.id == message.get("step")), None)
    drawn: DrawnStep = {
        "step": lesson.id if lesson else BRIEF,
        "path": _path(rules, lessons),
        "words": _heading(rules, lessons, lesson) if lesson else first_screen(rules),
        "table": join(),
        "notes": join(),
        "actions": _onward(rules, lessons, lesson),
        "more": _more(render, rules, lesson) if lesson else join(),
        "moves": [],
        "status": "",
    }
    if lesson and (exercise := exercise_for(rules, lesson.id, message.get("number", 0))):
        _play(drawn, render, exercise, message)
    elif lesson:
        drawn["notes"] = tag("p.doubt", "We found no position for this lesson under these rules.")
    return drawn


def _hand_link(rules: RuleSet) -> str:
    return f"practice.html#rules={rules.name}&first=1"


def _path(rules: RuleSet, lessons: Sequence[Lesson]) -> Html:
    def step(label: Content, id: str, name: str) -> Html:
        return tag("li", button(label, "go", id, "quiet", title=name, aria_label=name))

    steps = (step(n, each.id, f"Lesson {n}: {each.title}") for n, each in enumerate(lessons, 1))
    name = "A practice hand"
    last = tag("a", "★", href=_hand_link(rules), title=name, aria_label=name, data_value=WHOLE_HAND)
    return tag("ol", step("i", BRIEF, "The game in brief"), steps, tag("li", last))


def _onward(rules: RuleSet, lessons: Sequence[Lesson], lesson: Lesson | None) -> Html:
    if not lesson:
        return button("Start the lessons", "go", lessons[0].id)
    for following in lessons[lessons.index(lesson) + 1 :]:
        return button(f"Next: {following.title}", "go", following.id)
    return tag("a.button", "Next: A practice hand", href=_hand_link(rules))


def _heading(rules: RuleSet, lessons: Sequence[Lesson], lesson: Lesson) -> Html:
    at_once, _ = what_it_teaches(rules, lesson)
    return join(
        tag("h2", f"{lessons.index(lesson) + 1}. {lesson.title}"),
        tag("p.teaches", ([in_prose(each), " "] for each in at_once)),
        tag("p.prompt", lesson.task),
    )


def _more(render: Renderer, rules: RuleSet, lesson: Lesson) -> Html:
    _, rest = what_it_teaches(rules, lesson)
    link = tag("a", "Summary sheet of all the rules", href=render.sheet(rules.name))
    words = tag("p", ([in_prose(each), " "] for each in rest)) if rest else None
    return fold("edge", "More on this rule", words, tag("p", link))


def _play(drawn: DrawnStep, render: Renderer, exercise: Exercise, message: Json) -> None:
    """Make the moves so far and any new one, and put the table and the verdict into `drawn`."""
    rules, you, match = exercise.rules, exercise.scene.you, exercise.start
    drawn["moves"] = list(message.get("moves", ()))
    for earlier in drawn["moves"]:
        match = exercise.attempt(match, earlier).match
    if "move" in message:
        outcome = exercise.attempt(match, message["move"])
        drawn["status"], drawn["notes"] = outcome.status, _verdict(render, exercise, outcome)
        drawn["moves"] += [message["move"]] if outcome.status == "going-on" else []
        match = outcome.match
    elif message.get("hint") and (hint := exercise.hint(match)):
        drawn["status"], drawn["notes"] = "hinted", playing.hint_note(hint.words, hint.move)
    verbs = _verbs_with_cards(exercise, match)
    if drawn["status"] == "done":
        verbs = []
        drawn["actions"] = join(drawn["actions"], button("More like this", "another", look="quiet"))
    else:
        drawn["actions"] = _controls(exercise, match, verbs)
    view = playing.view_of(match, None if exercise.lesson.face_up else you)
    drawn["table"] = positions.position(rules, view, you, verbs, playing.card_drawn(match, you))


def _verbs_with_cards(exercise: Exercise, match: Match) -> list[str]:
    possible = [Show.verb, *playing.verbs_with_cards(match)]
    return [verb for verb in exercise.lesson.verbs if verb in possible]


def _controls(exercise: Exercise, match: Match, verbs: Sequence[str]) -> Html:
    """Offer the lesson's moves whether or not they are legal, so that the referee can say."""
    offered = exercise.lesson.verbs
    if CountPoints.verb in offered:
        points = labelled("Points", typed_in("points", "", inputmode="numeric", required=True))
        check, hint = tag("button", "Check", type="submit"), button("Hint", "hint", look="quiet")
        return tag("form.inline", points, check, hint, data_action=CountPoints.verb)
    bare = match.game.engine.codec.bare_moves(match.state.phase)
    least_amount = islice((move for move in match.legal_moves() if parts_of(move).coins), 1)
    whole = (move_text(move) for move in chain(bare, least_amount) if move.verb in offered)
    again = None if match is exercise.start else button("Start again", "again", look="quiet")
    return playing.buttons(verbs, whole, again)


def _verdict(render: Renderer, exercise: Exercise, outcome: Outcome) -> Html:
    rules, trap = exercise.rules, exercise.scene.trap
    steps = [*takewhile(lambda step: step.moves, outcome.match.going_back())][::-1]
    match outcome.status:
        case "refused":
            refusal = refusal_in_words(rules, outcome.breaches)
            return render.explanation(
                rules.name, refusal._replace(summary="Not allowed. Try again.")
            )
        case "missed":
            rule = (tag("p.rule", in_prose(each)) for each in the_rule(rules, exercise.lesson))
            return _ruling(False, "Not yet. Try again.", tag("p", prose(outcome.words)), rule)
        case "going-on":
            owed = (tag("p", prose(rules.refusal(each))) for each in outcome.breaches[-1:])
            return _ruling(
                None, "Not finished yet." if outcome.breaches else "Good so far. Go on.", owed
            )
    shown = tag("p", prose(outcome.words)) if outcome.words else None
    log = shown or playing.log_of(steps, exercise.scene.you)
    return _ruling(True, "Right.", log, _warning(rules, trap) if trap else None)


def _warning(rules: RuleSet, trap: Trap) -> Html:
    cards, why = spell(trap.cards), " ".join(map(rules.refusal, trap.breaches))
    words = why if cards in why else f"{cards} alone would not do. {why}"
    return tag("p.rule", tag("strong", "Watch out. "), prose(words))


def _ruling(is_yes: bool | None, verdict: str, *content: Content) -> Html:
    look, sign = look_and_sign(is_yes)
    return tag(f"div.ruling.{look}", tag("p.verdict", sign, verdict), content)
