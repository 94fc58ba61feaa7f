"""A reader's words stay words in a page."""

from html.parser import HTMLParser

from hypothesis import given, strategies

from kaluki.site.live.markup import join, tag


@given(strategies.lists(strategies.sampled_from([*"<>&\"'{}%s ", "&amp;", "<b>"])).map("".join))
def test_text_and_attributes_are_read_back_as_they_were_written(words):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda *start: tags.append(start)
    parser.handle_data = texts.append
    parser.feed(join(words, tag("p", [words], title=words)) + words)
    parser.close()
    assert (tags, "".join(texts)) == ([("p", [("title", words)])], words * 3)
