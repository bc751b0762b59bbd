// Runs before a page's own scripts, so that a test can wait for what the page is doing and need not guess how long it takes.
(function () {
  if (window.probe) return;
  const probe = (window.probe = { requests: 0, clicks: 0, skipped: 0, hurried: null, errors: [] });
  const send = window.fetch, later = window.setTimeout.bind(window);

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

  // The guard tells the time by events' stamps. A test's own clock may have replaced them since the last skip.
  let skewed = null;
  probe.skip = (ms) => {
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    if (typeof page !== "undefined" && page.guard) page.guard.look();
    probe.skipped += ms;
    if (probe.hurried) probe.hurried += ms;
    if (stamp === skewed) return;
    skewed = function () { return probe.hurried || stamp.call(this) + probe.skipped; };
    Object.defineProperty(Event.prototype, "timeStamp", { get: skewed, configurable: true });
  };
  probe.hurry = () => {
    probe.skip(1000);
    probe.hurried = new Event("now").timeStamp;
  };
  // A test's player takes a second to aim each tap, at no cost, unless it is a double tap or they are in a hurry.
  ["mousedown", "touchstart", "keydown"].forEach((type) =>
    window.addEventListener(type, (event) => probe.hurried || event.detail > 1 || probe.skip(1000), true)
  );
  probe.idle = () =>
    document.readyState === "complete" && !probe.requests && !page.touching && !page.waiting.size && !page.guard.queued();
})();
