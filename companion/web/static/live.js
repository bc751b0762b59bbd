// Follows the game over an event stream, and reconnects for ever.
"use strict";

(function () {
  if (!("live" in document.body.dataset)) return;
  // The server pings every 5 s. iOS can kill a stream with no error, so silence counts as one.
  const SILENCE_MS = 12000, RETRY_MS = 1000, QUIET_RETRY_MS = 1500;
  const main = document.getElementById("main");
  const stale = document.getElementById("stale");
  let stream = null, timer = null, warning = null, place = document.body.dataset.live;

  function disconnect() {
    clearTimeout(timer);
    if (stream) stream.close();
    stream = null;
  }

  // The clock and the voice stop going by what the page shows.
  function outOfTouch() {
    page.connected = false;
    document.dispatchEvent(new CustomEvent("disconnected"));
  }

  function warn() {
    stale.hidden = false;
    outOfTouch();
  }

  function heard() {
    clearTimeout(timer);
    clearTimeout(warning);
    warning = null;
    if (!page.connected) stale.hidden = page.connected = true;
    timer = setTimeout(lost, SILENCE_MS);
  }

  // Streams also end in the ordinary way, so the warning waits to see whether the next one opens.
  function warnSoon() {
    if (!warning) warning = setTimeout(warn, QUIET_RETRY_MS);
  }

  function lost() {
    disconnect();
    timer = setTimeout(connect, warning ? RETRY_MS : 0);
    warnSoon();
    fetch(page.url("/ping")).then((response) => response.status === 401 && !page.leaving && location.reload(), () => {});
  }

  const gameAt = (where) => where.split(".")[0];

  // A sheet or a question that was open in one game would act on the next. Home's belong to no game.
  function leaveGame() {
    if (document.body.dataset.show === "home") return;
    const question = document.getElementById("confirm");
    if (!question.hidden) question.click();
    page.sheet.close();
  }

  function connect() {
    disconnect();
    // A browser allows only six connections to one host, so a hidden page gives its own up.
    if (document.hidden) return outOfTouch();
    warnSoon();
    stream = new EventSource(page.url("/live", { page: page.name, after: place, show: document.body.dataset.show }));
    stream.onerror = lost;
    stream.addEventListener("ping", heard);
    stream.addEventListener("sheet", (event) => page.sheet.changed(event.data));
    let first = true;
    stream.onmessage = (event) => {
      heard();
      if (gameAt(event.lastEventId) !== gameAt(place)) leaveGame();
      place = event.lastEventId;
      // Each event builds on the last, so one that is still waiting for a finger to lift is kept.
      page.update(main, (page.waiting.get(main) || "") + event.data);
      // A new stream does not know of the open sheet.
      if (first) page.sheet.refresh();
      first = false;
    };
    timer = setTimeout(lost, SILENCE_MS);
  }

  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  window.addEventListener("offline", lost);
  window.addEventListener("pageshow", connect);
})();
