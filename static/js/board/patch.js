// Redraws a layer that changes with each frame.

function copyOnto(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.textContent !== fresh.textContent) old.firstChild.data = fresh.textContent;
}

/**
 * Like `replaceChildren`, for elements that hold at most a text. It keeps the old ones if they are of the same kinds,
 * since adding an element anywhere makes the browser work out the styles of the whole page again.
 */
export function patch(layer, elements) {
  const olds = [...layer.children];
  const isAlike = (old, n) => old.tagName === elements[n].tagName && !old.firstChild === !elements[n].firstChild;
  if (olds.length !== elements.length || !olds.every(isAlike)) return layer.replaceChildren(...elements);
  for (const [n, old] of olds.entries()) copyOnto(old, elements[n]);
}
