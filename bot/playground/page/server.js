const RETRY_MS = 1000;

/** Throws an Error whose message can be shown. */
export async function post(path, body) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The playground does not answer.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** The first news of each connection is whole: it replaces all that came before. */
export function listen(onNews, onLost) {
  const lang = new URLSearchParams(location.search).get("lang") ?? navigator.language;
  const socket = new WebSocket(`ws://${location.host}/feed?${new URLSearchParams({ lang })}`);
  let whole = true;
  socket.onmessage = (event) => {
    onNews(JSON.parse(event.data), whole);
    whole = false;
  };
  socket.onclose = () => {
    onLost();
    setTimeout(() => listen(onNews, onLost), RETRY_MS);
  };
}
