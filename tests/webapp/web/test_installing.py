import io

import pytest
from PIL import Image

from tests.webapp.kit import Browser, Group, Site


@pytest.mark.parametrize("prefix", ["", "/games"])
def test_the_site_can_be_installed_under_any_prefix(tmp_path, prefix):
    site = Site(tmp_path, public_url=prefix and f"https://example.org{prefix}")
    assert f'rel="manifest" href="{prefix}/manifest.webmanifest"' in site.http.get(f"{prefix}/").text
    manifest = site.http.get(f"{prefix}/manifest.webmanifest").json
    assert (manifest["start_url"], manifest["scope"], manifest["display"]) == (f"{prefix}/", f"{prefix}/", "standalone")
    sizes = {
        (icon["sizes"], Image.open(io.BytesIO(site.http.get(icon["src"]).data)).size) for icon in manifest["icons"]
    }
    assert sizes == {("192x192", (192, 192)), ("512x512", (512, 512))}
    assert site.http.get(f"{prefix}/service-worker.js").mimetype == "text/javascript"
    site.database.close()


def test_an_installed_site_opens_a_link_that_is_pasted(site):
    group, phone = Group(site), Browser(site)
    refused = phone.submit("/open-link", link=f"https://example.org{group.ana.path}")
    assert (refused.status_code, group.ana.path in refused.text) == (400, True)
    phone.submit("/open-link", link=f" {group.ana.link('own')}\n")
    assert f'data-person="{group.ids["Ana"]}"' in phone.page()
