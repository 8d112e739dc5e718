// The replay's controls: buttons, keys, the timeline, and the address, which follows the step.

import { afterPaint } from "./after-paint.js";
import { Player } from "./player.js";

const STEP_MS = 1200;
const ADDRESS_MS = 350; // Safari allows a hundred changes of address in 30 seconds
const SPEECH_MS = 400; // steps that pass quicker than this are not read aloud

const byId = (id) => document.getElementById(id);
const player = new Player();
const playButton = byId("play");
const following = document.querySelectorAll("[data-follows-step], .site .language");
let playing = null;
let addressTimer = null;
let speechTimer = null;

const moves = {
  back: () => player.move(-1),
  forward: () => player.move(+1),
  "epoch-back": () => player.seek((Math.ceil(player.wanted / player.rows) - 1) * player.rows),
  "epoch-forward": () => player.seek((Math.floor(player.wanted / player.rows) + 1) * player.rows),
};

function setPlaying(token) {
  playing = token;
  playButton.classList.toggle("playing", Boolean(token));
  playButton.ariaLabel = token ? playButton.dataset.pause : playButton.dataset.play;
}

async function togglePlay() {
  if (playing) return setPlaying(null);
  const token = Symbol();
  setPlaying(token);
  const advance = () => player.move(+1);
  let moved = (await advance()) || (await player.seek(0).then(() => true));
  while (moved && playing === token) {
    await new Promise((resolve) => setTimeout(resolve, STEP_MS / byId("speed").value));
    moved = playing === token && (await advance());
  }
  if (playing === token) setPlaying(null);
}

function byHand(action) {
  setPlaying(null);
  return action();
}

function atStep(address) {
  const url = new URL(address, location.href);
  url.searchParams.set("step", player.step);
  return url.href;
}

function followWithAddress() {
  if (addressTimer || Number(new URL(location.href).searchParams.get("step")) === player.step) return;
  history.replaceState(history.state, "", atStep(location.href));
  addressTimer = setTimeout(() => {
    addressTimer = null;
    followWithAddress();
  }, ADDRESS_MS);
}

function speak(concealed) {
  const sentence = player.card.querySelector(concealed ? "[aria-current]" : ".why").innerText;
  byId("announcer").textContent = `${byId("counter").innerText}. ${sentence}`;
}

document.addEventListener("lab:step", ({ detail }) => {
  byId("timeline").value = player.wanted;
  byId("counter").querySelector("span").textContent = detail.step;
  for (const link of following) link.href = atStep(link.href);
  clearTimeout(speechTimer);
  speechTimer = setTimeout(speak, SPEECH_MS, detail.concealed);
  afterPaint(followWithAddress);
});

document.addEventListener("lab:seek", ({ detail }) => byHand(() => player.seek(detail.step)));
byId("timeline").addEventListener("input", ({ target }) => byHand(() => player.seek(Number(target.value))));
playButton.addEventListener("click", togglePlay);

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-move], [data-seek], #next-update");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { move, seek } = link.dataset;
  byHand(move ? moves[move] : seek ? () => player.seek(Number(seek)) : () => toNextUpdate(link.href));
});

async function toNextUpdate(address) {
  const reply = await fetch(address, { headers: { Accept: "application/json" } }).catch(() => null);
  if (reply?.ok) await player.seek((await reply.json()).step);
  else location.assign(address);
}

document.addEventListener("keydown", (event) => {
  const { key, shiftKey, target } = event;
  const isTyping = target.matches("input:not(#timeline), textarea, select, .panels .scroll") || target.closest("[popover]");
  if (isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  // A presenter's clicker sends Page Up and Page Down.
  const clicker = document.body.classList.contains("projector") ? { PageUp: "back", PageDown: "forward" } : {};
  const direction = { ArrowLeft: "back", ArrowRight: "forward", ...clicker }[key];
  if (direction) byHand(moves[shiftKey ? `epoch-${direction}` : direction]);
  else if (key === " " && !target.matches("button, summary")) togglePlay();
  else return;
  event.preventDefault();
});

byId("share")?.addEventListener("beforetoggle", ({ target }) => {
  byId("share-link").value = atStep(byId("share-link").value);
  target.querySelector(".qr").src = atStep(target.querySelector(".qr").src);
});

byId("all-digits")?.addEventListener("click", ({ target }) => {
  target.ariaPressed = document.body.classList.toggle("all-digits");
});
