// Runs before a page's own scripts, so that a test can wait for what the page is doing and need not guess how long it takes.
(function () {
  if (window.probe) return;
  const probe = (window.probe = { requests: 0, clicks: 0, skipped: 0, errors: [] });
  const send = window.fetch, later = window.setTimeout.bind(window);
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;

  // A request counts until the page has had its turn with the reply.
  window.fetch = function (...request) {
    const sent = send(...request), done = () => later(() => probe.requests--);
    probe.requests++;
    sent.then((response) => response.clone().arrayBuffer()).then(done, done);
    return sent;
  };
  window.addEventListener("click", () => probe.clicks++, true);
  ["error", "unhandledrejection", "securitypolicyviolation"].forEach((type) =>
    window.addEventListener(type, (event) => probe.errors.push(`${type}: ${event.message || event.reason || event.blockedURI}`))
  );
  // The pages tell a double tap by its events' stamps.
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) + probe.skipped; } });
  probe.idle = () => document.readyState === "complete" && !probe.requests && !page.touching && !page.waiting.size;
})();
