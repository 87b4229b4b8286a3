// A press counts only on a control that the user has had the chance to see.

const CONTROLS = `a[href], button, summary, [role=button], [role=option],
  label:has([type=checkbox], [type=radio])`;

/** Longer than a double click, and shorter than reading anything. */
const SETTLING_MS = 600;

let pointer: { x: number; y: number } | undefined;
/** The control that the user knows to be under the pointer, and what it said. */
let known: { control?: Element; caption?: string } = {};
const settling = new WeakMap<Element, symbol>();

/**
 * Guards every control of the page. Three presses do nothing: the second click of a double click,
 * a key that repeats because it is held, and a click on what has just come under the pointer.
 */
export function guardPresses(): () => void {
  const guard = new AbortController();
  const first = { capture: true, signal: guard.signal };
  addEventListener("click", (it) => it.detail > 1 && isOnControl(it) && drop(it), first);
  addEventListener("keydown", (it) => it.repeat && presses(it) && drop(it), first);

  addEventListener("pointermove", follow, first);
  addEventListener("pointerdown", follow, first);
  addEventListener("scroll", () => (known = underPointer()), first);

  const observer = new MutationObserver(settleNewcomer);
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  observer.observe(document.body, changes);
  // A picture that arrives, or a window that grows, moves things with no change to the document.
  document.addEventListener("load", settleNewcomer, first);
  addEventListener("resize", settleNewcomer, first);
  return () => {
    guard.abort();
    observer.disconnect();
  };
}

/** Keeps the pointer off an element until it has been on screen for a moment. It may be a `ref`. */
export function settle(element: Element | null): void {
  if (!element) return;
  const round = Symbol();
  settling.set(element, round);
  element.toggleAttribute("data-settling", true);
  const release = (): void => {
    if (settling.get(element) !== round) return;
    element.removeAttribute("data-settling");
    known = underPointer();
  };
  // Counted from the next frame, which a busy or hidden page is slow to draw.
  requestAnimationFrame(() => setTimeout(release, SETTLING_MS));
}

function follow(event: PointerEvent): void {
  pointer = { x: event.clientX, y: event.clientY };
  known = underPointer();
}

function settleNewcomer(): void {
  const { control, caption } = underPointer();
  if (control && (control !== known.control || caption !== known.caption)) settle(control);
  known = { control, caption };
}

function underPointer(): typeof known {
  const control = pointer && document.elementFromPoint(pointer.x, pointer.y)?.closest(CONTROLS);
  if (!control) return {};
  // One button may do several things in turn, as Send becomes Stop.
  const caption = control.getAttribute("aria-label") ?? control.textContent;
  return { control, caption: control.matches("button") ? caption : undefined };
}

const isOnControl = ({ target }: Event): boolean =>
  target instanceof Element && target.closest(CONTROLS) !== null;

/** Enter also submits the form of a field, but only starts a line in a text box. */
const presses = (event: KeyboardEvent): boolean =>
  event.key === "Enter"
    ? !(event.target instanceof HTMLTextAreaElement)
    : event.key === " " && isOnControl(event);

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
