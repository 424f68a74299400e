// Keeps this page for when there is no network, and offers to keep the whole course.

import { add } from "../../figures/web/dom.js";
import { WrongReply } from "./kept.js";
import { keepThisPage, report } from "./visit.js";
import { courseState, keepCourse, removeCourse, wantCourse } from "./whole-course.js";
import "./offline.css";

/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

/** @param {any} fault */
function explained(fault) {
  if (fault?.name === "QuotaExceededError") return "This device has no room for the rest. Free some space, and press Keep again.";
  if (fault instanceof WrongReply) return `Stopped, because ${fault.message}. Reload to try again.`;
  return "The site cannot be reached. Press Keep again when the network is back.";
}

/** @param {Awaited<ReturnType<typeof courseState>>} state @param {string} trouble */
function described({ total, done, isWanted, isWhole, hasEarlier }, trouble) {
  if (isWhole) return `The whole course is kept (${megabytes(total)}). It opens with no network.`;
  if (hasEarlier) return `An earlier version of the course is kept. ${trouble}`;
  if (isWanted || trouble) return `${megabytes(done)} of ${megabytes(total)} is kept. ${trouble}`;
  return total ? `It takes ${megabytes(total)}, and then opens with no network.` : "Connect to the network, and reload, to see its size.";
}

function offerReload() {
  const banner = add(document.body, "p", "gm-outdated", { role: "alert", textContent: "The network was slow, so this is a kept page. The site has changed since. " });
  add(banner, "button", "", { textContent: "Reload", onclick: () => navigator.serviceWorker.controller?.postMessage("wait") });
}

/** @param {Element} [place] the element after which the buttons go. Without one, only the work is done. */
export async function keepOffline(place) {
  if (!("serviceWorker" in navigator) || !location.protocol.startsWith("http")) return;
  navigator.serviceWorker.onmessage = ({ data }) => (data === "outdated" ? offerReload() : location.reload());
  const box = Object.assign(document.createElement("div"), { className: "gm-offline" });
  const bar = add(box, "div", "gm-bar");
  const keep = add(bar, "button", "", { textContent: "Keep the whole course", disabled: true });
  const remove = add(bar, "button", "", { textContent: "Remove the copy", hidden: true });
  const words = add(box, "p", "", { role: "status" });
  const meter = add(box, "progress", "", { ariaLabel: "Keeping the course", hidden: true });
  place?.after(box);
  let [isBusy, trouble] = [false, ""];

  async function show() {
    const state = await courseState();
    const text = isBusy && state.isWanted ? `Keeping the course (${megabytes(state.total)})…` : described(state, trouble);
    if (words.textContent !== text) words.textContent = text; // or a screen reader would repeat it
    keep.ariaDisabled = String(isBusy || state.isWhole); // unlike `disabled`, this keeps the focus
    [keep.disabled, remove.hidden, meter.hidden] = [false, !state.isWanted, !(isBusy && state.isWanted)];
    return state;
  }

  /** Goes on with a copy that was interrupted, or that a rebuild has left behind. */
  async function catchUp() {
    const { isWanted, isWhole } = await show();
    if (isBusy || !isWanted || isWhole) return;
    [isBusy, trouble] = [true, ""];
    await show();
    await keepCourse((done, total) => (meter.value = done / total)).catch((fault) => (trouble = explained(fault)));
    await report(); // after which the earlier build is cleared away
    isBusy = false;
    await show();
  }

  keep.onclick = async () => {
    navigator.storage?.persist?.(); // or the browser may drop the copy when the disk fills
    await wantCourse().catch((fault) => (trouble = explained(fault)));
    await catchUp();
  };
  remove.onclick = async () => {
    await removeCourse();
    trouble = "";
    await show();
    words.textContent = "The copy is removed. Your answers are still here.";
    keep.focus();
  };
  try {
    words.textContent = "This page is being kept first. Then the course's size shows here.";
    await keepThisPage();
    addEventListener("online", catchUp);
    addEventListener("focus", show); // another tab may have kept or removed it
    await catchUp();
  } catch {
    words.textContent = "This browser will not keep pages here, so they need the network.";
  }
}
