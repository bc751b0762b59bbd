// The chosen screen says each moment, who is awaited, and the clock's warnings. An awaited phone vibrates.
"use strict";

(function () {
  const AWAITED_MS = 20000, BUZZ = [120, 80, 120];
  const main = document.getElementById("main"), words = document.body.dataset, speech = window.speechSynthesis;
  const me = words.role === "display" ? "display" : ownName();
  let lastMoment = null, unlocked = false, complained = false;

  // It outlasts a reload, unless the browser keeps nothing.
  function ownName() {
    try {
      return (localStorage.speaker = localStorage.speaker || page.unique());
    } catch (error) {
      return page.unique();
    }
  }

  function chosen() {
    const [level, speaker] = (page.status().voice || "quiet").split(" ");
    return { level, speaker, here: level !== "quiet" && speaker === me };
  }

  // Any other voice would send the players' names to its maker's server.
  function localVoice() {
    const fits = (voice) => voice.localService && voice.lang.toLowerCase().split(/[-_]/)[0] === document.documentElement.lang;
    const voices = speech ? speech.getVoices().filter(fits) : [];
    return voices.find((voice) => voice.default) || voices.find((voice) => voice.lang === navigator.language) || voices[0];
  }

  function utter(text, voice) {
    const utterance = new SpeechSynthesisUtterance(text.replace(/[\u2066-\u2069]/g, "").replace(/ · /g, ". "));
    utterance.voice = voice;
    utterance.lang = voice.lang;
    utterance.onerror = (event) => event.error === "not-allowed" && page.toast(words.voiceLocked);
    speech.speak(utterance);
  }

  function say(text) {
    if (!text || !chosen().here) return;
    const voice = localVoice();
    if (voice) return utter(text, voice);
    if (!complained) page.toast(words.voiceless);
    complained = true;
  }

  document.addEventListener("moment", (event) => {
    lastMoment = event.detail;
    say(lastMoment.dataset[chosen().level]);
  });
  document.addEventListener("clock", (event) => say(words[event.detail]));

  // Safari speaks only once it has been asked to during a tap.
  document.addEventListener("click", () => {
    const voice = !unlocked && chosen().here && localVoice();
    if (voice) utter("", voice);
    unlocked = unlocked || Boolean(voice);
  }, true);

  let before = page.status(), timer = null, reminded = false;

  function buzz() {
    const mayBuzz = navigator.vibrate && (!navigator.userActivation || navigator.userActivation.hasBeenActive);
    if (mayBuzz && "ownTurn" in page.status()) navigator.vibrate(BUZZ);
  }

  // Once for each wait, after the table has been still for a while. A clock says enough by itself.
  function remindLater() {
    clearTimeout(timer);
    if (reminded || !page.status().waitingFor) return;
    timer = setTimeout(() => {
      if (!page.connected || main.querySelector("[data-countdown]")) return remindLater();
      reminded = true;
      say(page.status().waitingFor);
      buzz();
    }, AWAITED_MS);
  }

  main.addEventListener("updated", () => {
    const now = page.status();
    if (lastMoment && !page.stands(lastMoment)) {
      lastMoment = null;
      if (speech && chosen().here) speech.cancel();
    }
    if (!("ownTurn" in before)) buzz();
    if (now.waitingFor !== before.waitingFor || now.moments !== before.moments) reminded = false;
    if (now.step !== before.step) remindLater();
    if (now.voice !== before.voice) showChoice();
    before = now;
  });
  remindLater();

  // A choice is sent at once, so the menu holds no entry that closing it would lose.
  function mark(menu, isChosen) {
    const inputs = Array.from(menu.querySelectorAll("input")), marked = inputs.filter(isChosen);
    inputs.forEach((input) => (input.checked = input.defaultChecked = marked.includes(input)));
  }

  function showChoice() {
    const menu = document.getElementById("voice"), { level, speaker, here } = chosen();
    if (!menu) return;
    const where = speaker === "display" ? "display" : speaker === me || level === "quiet" ? "here" : null;
    mark(menu, (input) => input.value === level || input.value === where);
    menu.querySelector("[data-speakers]").hidden = level === "quiet";
    menu.querySelector("[data-elsewhere]").hidden = Boolean(where);
    menu.querySelector("[data-voiceless]").textContent = words.voiceless;
    menu.querySelector("[data-voiceless]").hidden = !here || Boolean(localVoice());
  }

  page.on("change", "#voice", async (menu) => {
    const level = menu.querySelector("[name=level]:checked").value, voice = localVoice();
    const speaker = menu.querySelector("[value=display]").checked ? "display" : me;
    mark(menu, (input) => input.checked);
    if (level !== "quiet" && speaker === me && voice) utter(menu.dataset.sample, voice);
    if (!(await page.post("/voice", { level, speaker }))) showChoice();
  });
  document.getElementById("sheet").addEventListener("updated", showChoice);
  // A browser may list its voices only some time after it is first asked.
  if (speech) speech.onvoiceschanged = showChoice;
  if (chosen().here) localVoice();
})();
