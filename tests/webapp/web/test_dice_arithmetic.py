from tests.webapp.kit import Group


def test_the_log_shows_the_arithmetic_and_that_a_division_rounds_down(site):
    group = Group(site)
    group.ana.do(type="say", text="/roll (2d1+3)*10")
    group.ana.do(type="say", text="/roll 7d1/2 # half damage")
    page = group.tom.page()
    assert 'rolls (2d1+3)*10: <strong class="total">50<' in page
    assert 'rolls 7d1/2 (rounded down) for <bdi>half damage</bdi>: <strong class="total">3<' in page


def test_the_odds_route_multiplies_and_reads_an_unescaped_plus_beside_a_bracket(site):
    reply = site.http.get("/api/v1/odds/dice?expr=1+(d2*10)+2")
    assert reply.json["outcomes"] == {"13": "1/2", "23": "1/2"}
