// Keeping a reader's place. A page grows as its script runs, which misleads the browser's own memory of it.

import { lecture } from "./lecture.js";
import { anchorOf, linkIn } from "./links.js";
import { readRecord, writeRecord } from "./storage.js";

const FORMAT = 1; // of the place in a tab's history

/** For the contents page's link: the section that is at the top of the window. */
function storeSection() {
  if (!lecture.pages[lecture.page].exercises.length) return;
  const passed = [...document.querySelectorAll("article section[id]")].filter((part) => part.getBoundingClientRect().top < innerHeight / 3);
  const section = passed.length > 1 ? passed.at(-1) : undefined;
  writeRecord("place", { page: lecture.page, anchor: section?.id ?? "", heading: section?.querySelector("h2, h3")?.firstChild?.textContent ?? "" });
}

/** The page is held at the place until the reader moves, and only the reader's moves are stored. */
export function keepPlace() {
  const landmarks = [...document.querySelectorAll("article section > *")];
  /** Scrolls to the place, while it is held. @type {(() => void) | undefined} */
  let goBack;
  let [settledAt, settledHeight, timer] = [0, 0, 0];

  function settle() {
    goBack?.();
    [settledAt, settledHeight] = [scrollY, document.body.scrollHeight];
  }

  /** The place is the one that this tab had, or else the one that the address names. */
  function hold() {
    clearTimeout(timer);
    const { format, index, top } = history.state ?? {};
    const landmark = format === FORMAT && landmarks[index];
    const figure = linkIn(location.hash)?.name;
    const isNamed = (/** @type {Element} */ { id }) => (figure ? id === anchorOf(figure) : `#${encodeURI(id)}` === location.hash);
    const named = [...document.querySelectorAll("article [id]")].find(isNamed); // :target may not be set yet
    if (landmark) goBack = () => scrollBy({ top: landmark.getBoundingClientRect().top - top, behavior: "instant" });
    else goBack = () => named?.scrollIntoView({ behavior: "instant" });
    settle();
    if (!landmark) markInHistory();
  }

  function markInHistory() {
    const tops = landmarks.map((part) => part.getBoundingClientRect().top);
    const index = tops.findLastIndex((top) => top && top < innerHeight / 3); // a hidden part's top is 0
    history.replaceState({ format: FORMAT, index, top: tops[index] }, "");
  }

  function onScroll() {
    if (goBack && document.body.scrollHeight !== settledHeight) return settle();
    if (goBack && Math.abs(scrollY - settledAt) < 2) return;
    goBack = undefined;
    clearTimeout(timer);
    timer = setTimeout(() => (markInHistory(), storeSection()), 300);
  }

  history.scrollRestoration = "manual";
  hold();
  if (readRecord("place")?.page !== lecture.page) storeSection();
  new ResizeObserver(settle).observe(/** @type {Element} */ (document.querySelector("article")));
  addEventListener("scroll", onScroll);
  addEventListener("hashchange", () => (hold(), storeSection()));
  for (const touch of ["pointerdown", "keydown", "wheel"]) addEventListener(touch, () => (goBack = undefined), { capture: true, passive: true });
}
