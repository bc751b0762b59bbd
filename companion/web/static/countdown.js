// Draws [data-countdown] between updates, and sounds its alarms. The server alone decides when time is up.
"use strict";

(function () {
  const WARNING_MS = 10000, STEPS_A_TURN = 600, SHORTEST_STEP_MS = 50, ALARM_MS = 2000;
  // The server's word that time is up comes within this, and a warning that is any later would be wrong.
  const LATE_MS = 1500;
  const WARNING = [[880, 0, 0.15], [880, 0.22, 0.15]], ZERO = [[440, 0, 0.35], [330, 0.4, 0.35], [220, 0.8, 0.9]];
  const main = document.getElementById("main");
  const Audio = window.AudioContext || window.webkitAudioContext;
  let audio = null, clock = null, timer = null;

  // Browsers keep a page silent until it has been tapped.
  function allowSound() {
    if (!Audio) return;
    audio = audio || new Audio();
    audio.onstatechange = () => document.body.classList.toggle("audible", audio.state === "running");
    audio.onstatechange();
    if (audio.state !== "running") audio.resume();
  }

  // In silent mode an iPhone or iPad mutes all but "playback". That may stop its music, so it lasts only as long as a clock.
  function claimSpeaker() {
    if (navigator.audioSession) navigator.audioSession.type = clock ? "playback" : "auto";
  }

  function sound(notes) {
    if (!audio || audio.state !== "running") return;
    notes.forEach(([pitch, after, length]) => {
      const tone = audio.createOscillator(), volume = audio.createGain(), start = audio.currentTime + after;
      tone.type = "square";
      tone.frequency.value = pitch;
      volume.gain.value = 0.25;
      tone.connect(volume);
      volume.connect(audio.destination);
      tone.start(start);
      tone.stop(start + length);
    });
  }

  function alarm(notes, words) {
    sound(notes);
    document.dispatchEvent(new CustomEvent("clock", { detail: words }));
  }

  // The server may be down, and its clock stopped, or the deal may have been agreed.
  function doubt() {
    if (!clock || clock.own) return;
    clearTimeout(timer);
    clock.unknown = true;
    clock.face.classList.add("unknown");
    clock.face.classList.remove("paused", "urgent");
    clock.face.querySelector("[data-digits]").textContent = "?";
  }

  const left = () => (clock.paused ? clock.remaining : Math.max(0, clock.remaining - (performance.now() - clock.at)));

  function draw() {
    clearTimeout(timer);
    const now = left(), face = clock.face, seconds = String(Math.ceil(now / 1000));
    const digits = face.querySelector("[data-digits]"), arc = face.querySelector("[data-arc]");
    if (digits.textContent !== seconds) digits.textContent = seconds;
    arc.setAttribute("stroke-dashoffset", 100 * Math.max(0, 1 - now / clock.whole));
    face.classList.toggle("paused", clock.paused);
    face.classList.toggle("urgent", now <= WARNING_MS);
    face.classList.toggle("zero", clock.own && now === 0);
    face.classList.remove("unknown");
    face.classList.toggle("long", seconds.length > 2);
    if (!clock.paused && clock.drawn > WARNING_MS && now <= WARNING_MS && now > WARNING_MS - LATE_MS) alarm(WARNING, "tenSeconds");
    if (clock.own && clock.drawn > 0 && now === 0) alarm(ZERO, "timeIsUp");
    if (!clock.own && !clock.paused && now === 0) timer = setTimeout(doubt, LATE_MS);
    clock.drawn = now;
    // As seldom as looks smooth, and exactly when the digits change.
    const step = Math.max(SHORTEST_STEP_MS, clock.whole / STEPS_A_TURN);
    if (!clock.paused && now > 0) timer = setTimeout(draw, Math.min(step, Math.ceil(now % 1000) || 1000));
  }

  page.countdown = {
    left,

    // `remaining` milliseconds of `whole` were left at the moment `at`.
    show(face, whole, remaining, paused, at) {
      clock = { face, whole, remaining, paused, at, own: !("live" in document.body.dataset), drawn: clock ? clock.drawn : remaining };
      claimSpeaker();
      draw();
    },
  };

  function follow() {
    const face = main.querySelector("[data-countdown]");
    if (face) {
      // An open sheet would hide a clock that has just started.
      if (!clock) page.sheet.close();
      const { seconds, remaining, paused } = JSON.parse(face.dataset.countdown);
      page.countdown.show(face, seconds * 1000, remaining, paused, main.arrived || performance.now());
    } else if (clock) {
      if (main.querySelector("[data-time-up]") && !clock.unknown) alarm(ZERO, "timeIsUp");
      clearTimeout(timer);
      clock = null;
      setTimeout(claimSpeaker, ALARM_MS);
    }
  }

  ["click", "touchend", "keydown"].forEach((type) => document.addEventListener(type, allowSound, true));
  main.addEventListener("updated", follow);
  document.addEventListener("disconnected", doubt);
  follow();
})();
