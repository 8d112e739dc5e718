// Drafts that the server has not confirmed. They wait in localStorage, which outlives a reload and a dead battery.

const page = document.querySelector("meta[name=student]");
const PREFIX = `draft ${page.content} `; // a shared computer may hold several students' drafts
const PATIENCE_MILLISECONDS = 10_000;

// Storage may be switched off or full, and saving to the server must work all the same.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const waiting = (url) => stored((storage) => JSON.parse(storage.getItem(PREFIX + url)));

export const waitingUrls = () =>
  (stored(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));

// Says whether the browser could.
export const keep = (url, draft) => stored((storage) => storage.setItem(PREFIX + url, JSON.stringify(draft))) !== null;

export function forget(url, upTo) {
  if (waiting(url)?.typedAt <= upTo) stored((storage) => storage.removeItem(PREFIX + url));
}

// Resolves to "saved", "closed", "refused" or "waiting".
export async function send(url, draft) {
  const own = { csrf_token: page.dataset.csrf, student: page.content, typed_at: draft.typedAt };
  const body = new URLSearchParams({ ...draft.fields, ...own });
  const options = { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout?.(PATIENCE_MILLISECONDS) };
  // keepalive lets a save outlast the page, but browsers allow it only small bodies.
  const response = await fetch(url, { ...options, keepalive: `${body}`.length < 30_000 }).catch(() => null);
  if (response?.status === 204) {
    forget(url, draft.typedAt);
    return "saved";
  }
  if (!response || response.status >= 500 || response.status === 429) return "waiting";
  return response.status === 409 ? "closed" : "refused";
}
