"""The browser tests' server, whose pages also keep a list of their script errors, which WebDriver cannot read."""

from gevent import monkey

monkey.patch_all()

import runpy  # noqa: E402

from flask import Flask  # noqa: E402

from webapp.folders import static_files  # noqa: E402

# In the tab's storage, so that the list outlasts a reload.
static_files()["faults.js"] = b"""
const keepFault = (text) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${text}\\n`);
addEventListener("error", ({ message, filename, target }) => {
  if (message || target.matches("script")) keepFault(`${message ?? "Not loaded:"} ${filename ?? target.src}`);
}, true);
addEventListener("unhandledrejection", ({ reason }) => keepFault(`${reason} ${reason?.stack}`));
addEventListener("securitypolicyviolation", (event) => keepFault(`${event.violatedDirective} ${event.sourceFile}`));
"""
process_response = Flask.process_response


def with_the_list(app, response):
    if response.mimetype == "text/html":
        response.data = response.data.replace(b"<head>", b'<head><script src="/static/faults.js"></script>', 1)
    return process_response(app, response)


Flask.process_response = with_the_list
runpy.run_module("e2e.support.serve")
