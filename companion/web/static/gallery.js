// The gallery's page: teaching a card from a photo, and importing files one by one.
"use strict";

(function () {
  const panel = document.getElementById("import");
  if (!panel) return;
  const status = document.getElementById("imported"), skipped = document.getElementById("skipped");

  function skip(name, reason) {
    skipped.appendChild(document.createElement("li")).textContent = name + ": " + reason;
  }

  async function redraw() {
    const fresh = await page.fetched();
    // A picture that has changed keeps its address, and the browser would show the one that it has.
    fresh.querySelectorAll("#faces img").forEach((picture) => picture.setAttribute("src", picture.getAttribute("src") + "&at=" + Date.now()));
    ["#faces", ".gallery > header"].forEach((part) => page.update(document.querySelector(part), fresh.querySelector(part).innerHTML));
    document.getElementById("forgotten").replaceWith(fresh.getElementById("forgotten"));
  }

  page.on("change", "[data-import]", async (input) => {
    // A folder also holds hidden files and notes, which nobody means to import.
    const meant = (file) => !input.webkitdirectory || /^[^.].*\.(jpe?g|png|webp|hei[cf])$/i.test(file.name);
    const files = Array.from(input.files).filter(meant), taught = new Set();
    input.value = skipped.textContent = "";
    for (const [done, file] of files.entries()) {
      status.textContent = panel.dataset.progress.replace("{done}", done + 1).replace("{all}", files.length);
      const reply = await page.upload(panel.dataset.url, file, { name: file.name });
      if (reply.error) skip(file.name, reply.error);
      (reply.taught || []).forEach((card) => taught.add(card));
      Object.keys(reply.skipped || {}).forEach((name) => skip(name, reply.skipped[name]));
    }
    status.textContent = panel.dataset.done.replace("{n}", taught.size);
    await redraw();
    panel.scrollIntoView({ block: "nearest" });
  });

  page.on("change", "[data-teach]", async (input) => {
    const photo = input.files[0];
    if (!photo) return;
    page.sheet.close();
    page.toast(document.body.dataset.reading, true);
    const reply = await page.upload(input.dataset.teach, photo);
    page.toast(reply.error || reply.message);
    redraw();
  });
})();
