// Find the arguments that a question most likely means. `settling/terms.py` and `settling/ranking.py` do the same,
// with the same index, and a test holds the two to one ranking.

/**
 * `settling/search_index.py` describes these types.
 * @typedef {{ ignored: string[], spelt: Record<string, string>, same: Record<string, string>, longest_phrase: number, turning: string[] }} Vocabulary
 * @typedef {object} SearchIndex
 * @property {object} lunr
 * @property {Vocabulary} vocabulary
 * @property {string[]} known_words
 * @property {Record<string, string>} games
 * @property {Record<string, string>} matters
 * @property {Record<string, string[]>} turns
 * @property {Record<string, number>} weights
 */

const RULE_SET = "@";
const WAY = "?";
const MOST_ANSWERS = 5;
const CLOSEST = 3;

/** @param {string} text */
function wordsIn(text) {
  const plain = text.toLowerCase().replace(/['’‘`]/g, "");
  return plain.match(/[a-z0-9à-ÿ]+/g) ?? [];
}

/** @param {string} word */
function stem(word) {
  return String(lunr.stemmer(new lunr.Token(word))).replace(/y$/, "i");
}

/** @param {string[]} terms */
function pairsIn(terms) {
  return ["", ...terms].map((term, place) => `${term}_${terms[place] ?? ""}`);
}

/** @param {string[]} terms */
function asAWhole(terms) {
  return `=${[...new Set(terms)].sort().join("+")}`;
}

export class Ranker {
  #data;
  #index;
  #ignored;
  #spelt;
  #same;
  /** @type {{ stems: Set<string>, words: any } | undefined} */
  #known;

  /** @param {SearchIndex} data */
  constructor(data) {
    this.#data = data;
    this.#index = lunr.Index.load(data.lunr);
    this.#ignored = new Set(data.vocabulary.ignored);
    this.#spelt = new Map(Object.entries(data.vocabulary.spelt));
    this.#same = new Map(Object.entries(data.vocabulary.same));
  }

  /** @param {string[]} words */
  #termsOf(words) {
    const kept = words.filter((word) => !this.#ignored.has(word));
    const meant = kept.map((word) => this.#spelt.get(word) ?? this.#spelt.get(stem(word)) ?? word);
    const stems = meant.flatMap((each) => each.split(" ")).map(stem);
    const terms = [];
    while (stems.length) {
      let length = Math.min(stems.length, this.#data.vocabulary.longest_phrase);
      while (length > 1 && !this.#same.has(stems.slice(0, length).join(" "))) length -= 1;
      const phrase = stems.splice(0, length).join(" ");
      terms.push(...(this.#same.get(phrase) ?? phrase).split(" ").filter(Boolean));
    }
    return terms;
  }

  /**
   * Correct an unknown word to the commonest known word that is one typing slip away.
   * @param {string} word
   */
  #corrected(word) {
    const { known_words: words, weights } = this.#data;
    if (word.length < weights.shortest_misspelt || /\d/.test(word) || words.includes(word)) return word;
    this.#known ??= { stems: new Set(words.map(stem)), words: lunr.TokenSet.fromArray([...words].sort()) };
    if (this.#known.stems.has(stem(word))) return word;
    const near = this.#known.words.intersect(lunr.TokenSet.fromFuzzyString(word, 1)).toArray();
    return words.find((each) => near.includes(each) && each[0] === word[0]) ?? word;
  }

  /**
   * Return a question's terms, and any rule set that it names without denying it.
   * @param {string} question
   */
  query(question) {
    const terms = this.#termsOf(wordsIn(question).map((word) => this.#corrected(word)));
    const negation = this.#data.vocabulary.turning.at(-1) ?? "";
    const isDenied = (/** @type {number} */ place) => terms.slice(Math.max(0, place - 2), place).includes(negation);
    const named = terms.find((term, place) => term.startsWith(RULE_SET) && !isDenied(place))?.slice(1) ?? "";
    return { terms: terms.filter((term) => !term.startsWith(RULE_SET)), named };
  }

  /**
   * Rank the arguments for a player of this game. `isSure` tells whether the first is the one meant.
   * @param {string[]} terms
   * @param {string} game
   * @param {Record<string, string>} house These are the sentences of the player's own rules.
   */
  rank(terms, game, house) {
    const { near, isSure } = this.#matters(terms, game);
    const found = near.slice(0, MOST_ANSWERS).map((id) => this.#wayRound(id, terms));
    const own = (/** @type {string} */ id) => this.query(house[id]).terms;
    const first = Object.keys(house).filter((id) => this.#haveMuchInCommon(own(id), terms));
    if (first.length) return { ids: [...first, ...(isSure ? found : [])].slice(0, MOST_ANSWERS), isSure: true };
    const second = Object.keys(house).filter(
      (id) => isSure && this.#matters(own(id), game).near.slice(0, CLOSEST).includes(near[0]),
    );
    return { ids: [...found.slice(0, 1), ...second, ...found.slice(1)].slice(0, MOST_ANSWERS), isSure };
  }

  /**
   * Tell whether an argument's yes or no would be the right way round for a question.
   * @param {string} id
   * @param {string[]} terms
   */
  isPutAlike(id, terms) {
    const { turning } = this.#data.vocabulary;
    const alone = terms.filter((term) => turning.slice(0, -1).includes(term));
    const negated = pairsIn(terms).filter((pair) => pair.startsWith(`${turning.at(-1)}_`));
    return [...alone, ...negated].every((turn) => this.#data.turns[id]?.includes(turn));
  }

  /**
   * Return the matters that come near, best first, and whether the first is the one meant.
   * @param {string[]} terms
   * @param {string} game
   */
  #matters(terms, game) {
    const { games, weights } = this.#data;
    const scores = this.#scores([
      [terms, "words", 1],
      [pairsIn(terms), "pairs", weights.pairs],
      [[asAWhole(terms)], "pairs", weights.whole],
    ]);
    const factors = { [game]: 1, "": weights.no_rule };
    const score = (/** @type {string} */ id) => scores[id] * (factors[games[id]] ?? weights.other_game);
    const rounded = (/** @type {string} */ id) => Math.round(score(id) * 1e6);
    const ranked = terms.length ? Object.keys(scores).sort((a, b) => rounded(b) - rounded(a) || (a < b ? -1 : 1)) : [];
    const isListed = (/** @type {string} */ id) => games[id] && [game, games[ranked[0]]].includes(games[id]);
    const near = ranked.filter((id) => isListed(id) && score(id) >= weights.near * score(ranked[0]));
    const held = terms.filter((term) => this.#holders(term).includes(ranked[0]));
    return { near, isSure: Boolean(games[ranked[0]]) && this.#share(held, terms) >= weights.sure };
  }

  /**
   * @param {[terms: string[], field: string, boost: number][]} searched
   * @returns {Record<string, number>}
   */
  #scores(searched) {
    const found = this.#index.query((/** @type {any} */ query) => {
      for (const [terms, field, boost] of searched) {
        for (const term of new Set(terms)) query.term(term, { fields: [field], boost, usePipeline: false });
      }
    });
    return Object.fromEntries(
      found.map((/** @type {{ ref: string, score: number }} */ { ref, score }) => [ref, score]),
    );
  }

  /**
   * Return the argument, or its opposite if the question is put more like that.
   * @param {string} matter
   * @param {string[]} terms
   */
  #wayRound(matter, terms) {
    const ways = Object.keys(this.#data.matters).filter((id) => this.#data.matters[id] === matter);
    const searched = [...terms, ...pairsIn(terms), asAWhole(terms)].map((term) => WAY + term);
    const scores = ways.length ? this.#scores([[searched, "way", 1]]) : {};
    return ways.sort((a, b) => (scores[WAY + b] ?? 0) - (scores[WAY + a] ?? 0))[0] ?? matter;
  }

  /** @param {string} term */
  #holders(term) {
    return Object.keys(this.#index.invertedIndex[term]?.words ?? {});
  }

  /**
   * Weigh a term by its rarity. One that we do not know is as rare as any can be.
   * @param {string} term
   */
  #weight(term) {
    const { games, weights } = this.#data;
    const holders = this.#holders(term);
    const isOffTopic = holders.length && !holders.some((id) => games[id]);
    const rarity = lunr.idf({ words: holders.length ? holders : [""] }, Object.keys(games).length);
    return rarity * (isOffTopic ? weights.off_topic : 1);
  }

  /**
   * @param {string[]} some
   * @param {string[]} terms
   */
  #share(some, terms) {
    const [part, whole] = [some, terms].map((each) => [...new Set(each)].reduce((sum, t) => sum + this.#weight(t), 0));
    return whole ? part / whole : 0;
  }

  /**
   * @param {string[]} own
   * @param {string[]} terms
   */
  #haveMuchInCommon(own, terms) {
    const shared = terms.filter((term) => own.includes(term));
    return Math.min(this.#share(shared, terms), this.#share(shared, own)) >= this.#data.weights.sure;
  }
}
