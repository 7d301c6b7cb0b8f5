import { element } from "../player/dom.js";

/**
 * Makes a container's children match some items. Each is a copy of the template that its item
 * names, found again by the item's `key`, and so keeps its pictures and the keyboard's focus.
 */
export function showList(container, items, paint) {
  const focused = document.activeElement;
  const before = new Map([...container.children].map((child) => [child.dataset.key, child]));
  const children = items.map((item) => {
    const child = before.get(item.key) ?? copyOf(item.template ?? container.dataset.template);
    child.dataset.key = item.key;
    paint(child, item);
    return child;
  });
  const isSame = children.every((child, at) => child === container.children[at]);
  if (isSame && children.length === container.children.length) return;
  container.replaceChildren(...children);
  if (container.contains(focused)) focused.focus({ preventScroll: true });
}

const copyOf = (template) => element(template).content.firstElementChild.cloneNode(true);

/** Setting the same address again would load it again. */
export function showImage(image, address) {
  if (image.getAttribute("src") !== address) image.src = address;
}
