// Steps through each game on the page. Without it the page shows the last position, and every play.
"use strict";
for (const replay of document.querySelectorAll(".replay")) {
  const page = replay.closest("main"), find = selector => replay.querySelector(selector);
  const steps = JSON.parse(replay.dataset.steps), slider = find("input"), last = +slider.max;
  const tiles = replay.querySelectorAll(".board g"), gauges = replay.querySelectorAll(".gauges dd");
  const board = find(".board"), curve = find(".curve"), run = find(".run");
  const told = [...page.querySelectorAll(".play")];
  let timer = 0;

  const upTo = (changes, step) => Object.assign({}, ...changes.slice(0, step + 1));

  function paint(tile, [colour, ink, ...lines]) {
    const [shape, name, state] = tile.children;
    tile.setAttribute("fill", ink);
    shape.setAttribute("fill", colour);
    state.replaceChildren(...lines.map((text, number) => {
      const line = name.lastChild.cloneNode();
      line.setAttribute("y", +line.getAttribute("y") + 12 + 11 * number);
      line.textContent = text;
      return line;
    }));
  }

  // On a narrow screen the map scrolls sideways, to where the play was.
  function follow(tile) {
    const frame = board.getBoundingClientRect(), box = tile.getBoundingClientRect();
    if (box.left < frame.left || box.right > frame.right) {
      board.scrollLeft += (box.left + box.right - frame.left - frame.right) / 2;
    }
  }

  function show(wanted) {
    const step = slider.value = Math.max(0, Math.min(last, wanted));
    const looks = upTo(steps.tiles, step), readings = upTo(steps.gauges, step);
    tiles.forEach((tile, place) => {
      paint(tile, looks[place]);
      tile.classList.toggle("changed", step > 0 && place in steps.tiles[step]);
    });
    gauges.forEach((gauge, place) => {
      gauge.textContent = readings[place];
      gauge.classList.toggle("changed", step > 0 && place in steps.gauges[step]);
    });
    const entries = told.filter(entry => +entry.dataset.step === step);
    find(".now").replaceChildren(...entries.map(entry => {
      const copy = entry.cloneNode(true);
      copy.removeAttribute("id");
      return copy;
    }));
    find(".where").textContent = entries[0]?.parentNode.querySelector("h2").textContent ?? "";
    slider.setAttribute("aria-valuetext", entries[0]?.querySelector("h3").textContent ?? "");
    if (curve) {
      const known = Object.keys(steps.chances).findLast(each => each <= step);
      find(".chance").textContent = steps.chances[known] ?? "";
      find(".chance").classList.toggle("earlier", +known < step);
      find(".cursor").style.left = `${100 * step / Math.max(last, 1)}%`;
    }
    if (find(".board .changed")) follow(find(".board .changed"));
    if (step === last) watch(false);
  }

  function watch(on) {
    clearInterval(timer);
    run.setAttribute("aria-pressed", on);
    if (on) timer = setInterval(() => show(+slider.value + 1), 1500);
  }

  function go(step) {
    watch(false);
    show(step);
  }

  slider.addEventListener("input", () => go(+slider.value));
  for (const button of replay.querySelectorAll("button[value]")) {
    button.addEventListener("click", () => go(+slider.value + +button.value));
  }
  run.addEventListener("click", () => {
    const on = run.getAttribute("aria-pressed") !== "true";
    watch(on);
    if (on) show(+slider.value === last ? 0 : +slider.value + 1);
  });
  curve?.addEventListener("click", event => {
    const box = curve.getBoundingClientRect();
    if (!event.target.closest("a")) go(Math.round(last * (event.clientX - box.left) / box.width));
  });
  // A link to a play, or its heading in the text below, leads to its position.
  page.addEventListener("click", event => {
    const link = event.target.closest("a[href^='#']");
    const entry = link ? document.getElementById(link.hash.slice(1)) : event.target.closest("h3")?.parentNode;
    if (!told.includes(entry) || (!link && String(getSelection()))) return;
    event.preventDefault();
    go(+entry.dataset.step);
    if (!replay.contains(link)) replay.scrollIntoView();
  });
  document.addEventListener("keydown", event => {
    const box = replay.getBoundingClientRect(), now = +slider.value;
    const step = {ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last}[event.key];
    const inView = box.bottom > 0 && box.top < innerHeight;
    if (step === undefined || !inView || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(step);
  });

  for (const part of replay.querySelectorAll("[hidden]")) part.hidden = false;
  page.classList.add("stepped");
  show(0);
}
