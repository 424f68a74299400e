// The page that stands in for one that is neither kept nor within reach.

import { addressOf, keptPages } from "./builds.js";

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export async function notKeptPage() {
  const pages = [...(await keptPages())].sort(([a], [b]) => a.split("/").length - b.split("/").length);
  const links = pages.flatMap(([path, { files }]) => {
    const { title } = files[path];
    const folder = path.includes("/") ? ` (${path.split("/")[0]})` : "";
    return title && !path.startsWith("live/") ? [`<li><a href="${escaped(addressOf(path))}">${escaped(title + folder)}</a>`] : [];
  });
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>This page is not kept</title>
<body style="max-width: 40em; margin: 2em auto; padding: 0 1em; font: 1rem/1.6 system-ui, sans-serif">
<main>
<h1>This page is not kept</h1>
<p>The site cannot be reached, and this browser has no copy of this page. Connect to the network, and reload.
Then <b>Keep the whole course</b>, on the contents page, keeps every page for next time.</p>
${links.length ? `<p>These pages open with no network:</p><ul>${links.join("")}</ul>` : ""}
</main>`;
  return new Response(page, { status: 503, headers: { "content-type": "text/html" } });
}
