// Ending a game, renaming and restoring.
"use strict";

(function () {
  // As the server tells players apart. Going through upper case folds ß and ς too.
  const identity = (name) => name.normalize("NFKC").replace(/\s+/g, " ").trim().toUpperCase().toLowerCase();
  const same = (one, other) => identity(one) === identity(other);

  const winners = (form) => Array.from(form.querySelectorAll(":checked"), (box) => Number(box.value));
  page.on("change", "[data-award]", (form) => (form.querySelector("button").disabled = !winners(form).length));
  page.on("submit", "[data-award]", async (form, event) => {
    event.preventDefault();
    const fields = { ending: "awarded", winners: winners(form) };
    if (await page.postFrom(form.querySelector("button"), form.dataset.award, fields)) page.sheet.close();
  });

  const nameFields = (root) => Array.from(root.querySelectorAll("[data-rename] input"));
  const offerSave = (input) => (input.form.querySelector("button").hidden = input.value === input.defaultValue);

  function setName(input, name) {
    if (input.value === input.defaultValue) input.value = name;
    input.defaultValue = name;
    offerSave(input);
  }

  // Each row is mended where it stands: a reload would lose what is being typed in another.
  async function showRoster() {
    const stored = nameFields(await page.fetched());
    nameFields(document).forEach((input) => {
      const twin = stored.find((other) => same(other.defaultValue, input.defaultValue));
      if (!twin) return;
      setName(input, twin.defaultValue);
      input.form.querySelector("small").textContent = twin.form.querySelector("small").textContent;
    });
  }

  page.on("input", "[data-rename] input", offerSave);
  page.on("submit", "[data-rename]", async (form, event) => {
    event.preventDefault();
    const input = form.elements.new, name = input.value, save = form.querySelector("button");
    const merges = nameFields(document).some((other) => other !== input && same(other.defaultValue, name));
    if (merges && !(await page.confirmed(form.dataset.merge, save.textContent))) return;
    save.disabled = true;
    const renamed = await page.post("/players/rename", { old: input.defaultValue, new: name });
    save.disabled = false;
    if (!renamed) return;
    input.defaultValue = name;
    offerSave(input);
    if (merges) form.remove();
    showRoster();
  });

  page.on("change", "[data-restore]", async (input) => {
    const file = input.files[0], status = document.getElementById("restored");
    if (!file) return;
    status.className = "";
    status.textContent = input.dataset.restore;
    const reply = await page.upload("/restore", file);
    input.value = "";
    status.className = reply.error ? "warning" : "";
    status.textContent = reply.error || reply.message;
  });
})();
