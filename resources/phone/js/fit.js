// A control keeps its size whatever it says, so its text gives way: first the optional part, then the type size.
const SMALLEST = 0.6;
// Running text scrolls before it gets that small.
const SMALLEST_TO_READ = 0.8;

function fitAll() {
  const spills = (one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight;
  let left = [...document.querySelectorAll(".chip, .book, .fit")];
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
}
