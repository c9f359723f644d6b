// A control keeps its size whatever it says, so its text gives way: first the optional part, then the type size.
const SMALLEST = 0.6;
// Running text scrolls before it gets that small.
const SMALLEST_TO_READ = 0.8;
// A notice must be read whole. Of these, the most needed first, only those stay that have room beside it.
const BESIDE_A_NOTICE = [".word.news > span", ".totals", ".headline, .banner", ".gauges", ".owed", ".minor", ".left", ".subline"];

function fitAll() {
  const spills = (one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight;
  let left = [...document.querySelectorAll(".chip, .book, .fit")];
  document.querySelectorAll(".ousted").forEach((one) => one.classList.remove("ousted"));
  for (const one of left) {
    one.classList.remove("tight", "tighter");
    one.style.removeProperty("--fit");
  }
  left = left.filter(spills);
  left.forEach((one) => one.classList.add("tight"));
  for (let scale = 0.95; scale >= SMALLEST - 0.01 && (left = left.filter(spills)).length; scale -= 0.05) {
    for (const one of left) one.style.setProperty("--fit", Math.max(scale, one.matches(".info") ? SMALLEST_TO_READ : 0));
  }
  left.filter(spills).forEach((one) => one.classList.add("tighter"));
  const info = document.querySelector(".info.tighter");
  // Its top border is where the alerts lie.
  if (!info || !(info.querySelector(".word, .totals") || info.clientTop)) return;
  const parts = BESIDE_A_NOTICE.flatMap((selector) => [...info.querySelectorAll(selector)]);
  parts.forEach((one) => one.classList.add("ousted"));
  for (const one of parts) {
    one.classList.remove("ousted");
    one.classList.toggle("ousted", spills(info));
  }
}
