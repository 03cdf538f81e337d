"""Times a command in a real browser."""

_WATCH = """() => {
  const send = WebSocket.prototype.send;
  window.pushedAfter = new Promise((resolve) => {
    WebSocket.prototype.send = function (frame) {
      if (frame.includes('["command"')) {
        const sent = performance.now();
        WebSocket.prototype.send = send;
        const heard = ({ data, timeStamp }) => data.startsWith('42["push"') && resolve(timeStamp - sent);
        this.addEventListener("message", heard);
      }
      send.call(this, frame);
    };
  });
}"""


def ms_until_pushed(person, action):
    """From the command that this action sends, until its push reaches the same page."""
    person.page.evaluate(_WATCH)
    action()
    return person.page.evaluate("() => window.pushedAfter")
