from tests.webapp.kit import Group

REFUSALS = [
    ({"type": "say", "text": "x" * 2001}, "The text is too long, at 2001 characters. Shorten it to 2000."),
    ({"type": "save_page", "title": " ", "text": "Hello"}, "The title is empty. Type something there first."),
    ({"type": "timer", "seconds": "5000"}, "“5000” is too high. Enter 3600 or less."),
    ({"type": "timer", "seconds": "-1"}, "“-1” is too low. Enter 0 or more."),
    ({"type": "timer", "seconds": "{ten}"}, "“{ten}” is not a whole number. Enter one in digits, such as 3."),
    ({"type": "timer", "seconds": ""}, "An empty box is not a whole number. Enter one in digits, such as 3."),
    ({"type": "maneuver", "who": "wren"}, "Nothing is chosen for “skill”. Choose it, and try again."),
    (
        {"type": "draw", "points": [[0, 0], [0, 9999]]},
        "The page sent something that cannot be used: “points[1][1]” must be at most 5000. Reload it, and try again.",
    ),
]


def test_a_page_is_told_what_to_change(site):
    gm = Group(site).gm
    replies = [gm.command(**command) for command, _ in REFUSALS]
    assert [(reply.status_code, reply.text) for reply in replies] == [(400, sentence) for _, sentence in REFUSALS]
