// The forms that start a game.
"use strict";

(function () {
  const names = (form) =>
    Array.from(form.querySelectorAll("[name=players]"), (input) => input.value.trim()).filter(Boolean);

  function showWhatApplies() {
    document.querySelectorAll("[data-for-players]").forEach((part) => {
      part.classList.toggle("not-now", names(part.closest("form")).length !== Number(part.dataset.forPlayers));
    });
    // Options that are folded away say how they are set.
    document.querySelectorAll(".settings").forEach((settings) => {
      const chosen = Array.from(settings.querySelectorAll(":checked")).filter((input) => !input.closest(".not-now, [hidden]"));
      const said = chosen.map((input) => input.dataset.says || input.nextElementSibling.textContent.trim());
      settings.querySelector("summary span").textContent = said.join(" · ");
    });
  }

  // A Pi with no network does not know the date.
  page.today = function () {
    const now = new Date();
    return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  };

  page.on("submit", "form[data-game]", (form, event) => {
    event.preventDefault();
    const options = {};
    form.querySelectorAll("[data-option]:checked").forEach((input) => {
      if (!input.closest(".not-now")) options[input.name] = JSON.parse(input.value);
    });
    form.querySelectorAll("[data-text-option]").forEach((input) => (options[input.name] = input.value));
    // A game's own script adds what is more than a radio button.
    form.dispatchEvent(new CustomEvent("options", { bubbles: true, detail: options }));
    const game = { game: form.dataset.game, players: names(form), options, date: page.today() };
    page.leave("/", () => page.post("/api/games", game));
  });

  // Enter goes on to the next name. On an empty one, or the last, it starts the game.
  page.on("keydown", "[name=players]", (input, event) => {
    const inputs = Array.from(input.form.querySelectorAll("[name=players]"));
    const next = inputs[inputs.indexOf(input) + 1];
    if (event.key === "Enter" && !event.isComposing && next && input.value.trim()) {
      event.preventDefault();
      next.focus();
    }
  });

  page.on("input", "[name=players]", showWhatApplies);
  // After the games' own scripts have shown or hidden their options.
  ["change", "updated", "pageshow"].forEach((type) => window.addEventListener(type, showWhatApplies));
  showWhatApplies();
})();
