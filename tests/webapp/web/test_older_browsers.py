import re

import pytest

from webapp.folders import static_files

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"


def chrome(version, more=""):
    return f"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 {more} Chrome/{version}.0.0.0 Safari/537.36"


def firefox(version):
    return f"Mozilla/5.0 (X11; Linux x86_64; rv:109.0) Gecko/20100101 Firefox/{version}.0"


def mac(version):
    return f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Version/{version} Safari/605.1.15"


def iphone(system, browser):
    return f"Mozilla/5.0 (iPhone; CPU iPhone OS {system} like Mac OS X) {WEBKIT} {browser} Mobile/15E148 Safari/604.1"


@pytest.mark.parametrize(
    ("agent", "is_told", "has_light_dark"),
    [
        (chrome(110), True, False),
        (chrome(111), False, False),
        (chrome(123), False, True),
        # An app's own browser on Android.
        (chrome(140, "Version/4.0"), False, True),
        (firefox(115), True, False),
        (firefox(120), True, True),
        (firefox(121), False, True),
        (mac("16.3"), True, False),
        (mac("17.4.1"), False, False),
        (mac("17.5"), False, True),
        (iphone("15_8", "CriOS/125.0.6422.80"), True, False),
        (iphone("16_7_10", "Version/16.6"), False, False),
        (iphone("18_6", "Version/26.0"), False, True),
        ("curl/8.5.0", False, True),
        ("", False, True),
    ],
)
def test_a_browser_gets_colours_that_it_can_read_and_is_told_if_it_is_too_old(site, agent, is_told, has_light_dark):
    page = site.http.get("/", headers={"User-Agent": agent}).text
    assert ("Chrome or Edge 111, Firefox 121, Safari or iOS 16.4" in page) == is_told
    sheet = site.http.get(re.search(r'href="([^"]+/base.css)"', page)[1])
    assert ("light-dark(" in sheet.text) == has_light_dark
    assert sheet.cache_control.immutable


def test_every_stylesheet_can_do_without_light_dark_and_has_safaris_name_for_user_select(site):
    page = site.http.get("/", headers={"User-Agent": mac("16.4")}).text
    folder = re.search(r'href="([^"]+/)css/base.css"', page)[1]
    for name in filter(lambda name: name.endswith(".css"), static_files()):
        text = site.http.get(folder + name).text
        assert "light-dark(" not in text, name
        assert text.count("user-select") == 2 * text.count("-webkit-user-select"), name
