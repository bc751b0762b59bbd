// Stands in for the browser's speech and its vibration, and keeps what they were asked to do.
window.spoken = [];
window.buzzes = 0;
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.defineProperty(window, "speechSynthesis", {
  value: {
    getVoices: () => [
      { name: "far away", lang: "en-US", localService: false, default: true },
      { name: "here", lang: "en-GB", localService: true },
      { name: "daleko", lang: "cs-CZ", localService: false },
    ],
    speak: ({ text, voice }) => text && spoken.push(voice.localService ? text : "SENT AWAY: " + text),
    cancel() {},
  },
});
navigator.vibrate = () => buzzes++;
