// One figure on a bare page, perhaps in another site's frame. It stores nothing of the reader's.

import { followLinks, offerFigure } from "./borrowing.js";
import { mountFigure } from "./figure.js";
import { lecture } from "./lecture.js";
import { keepOffline } from "./offline.js";
import { startPython, statusText } from "./python.js";
import "../../figures/web/explorer.css";
import "./controls.css";
import "./embed.css";

const [holder, status] = ["gm-figure", "gm-status"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const cell = lecture.cells[lecture.cells.length - 1];
const python = startPython((news) => (status.textContent = statusText(news)));
mountFigure(holder, cell, python, (figure) => offerFigure(figure, cell.name));
followLinks([cell.name]);
if (window === top) keepOffline();
document.body.dataset.started = "true";
