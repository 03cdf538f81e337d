// Loaded when the window is first short, so that other screens never fetch its stylesheet.
const href = new URL("../../css/sideways.css", import.meta.url).href;
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
