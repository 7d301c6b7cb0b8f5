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
  for (const child of before.values()) if (!children.includes(child)) child.remove();
  // Only what is out of place moves. If the list were emptied, the page would scroll to the top.
  for (const [at, child] of children.entries()) {
    const there = container.children[at] ?? null;
    if (child !== there) container.insertBefore(child, there);
  }
  if (container.contains(focused)) focused.focus({ preventScroll: true });
}

const copyOf = (template) => element(template).content.firstElementChild.cloneNode(true);

/** Setting the same address again would load it again. */
export function showImage(image, address) {
  if (image.getAttribute("src") !== address) image.src = address;
}
