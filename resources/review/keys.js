// The keyboard. Single letters give verdicts, so this file also sees that typing words never does: F goes into the note,
// and any other letter is taken as the start of a note.

// Letters that follow each other sooner than this, in milliseconds, are one word.
const typingPause = 400;
// No word starts with more than so many of the letters A, J, K and X, as "ajax" does.
const longestFalseStart = 4;
// The latest keys that moved or judged, without a pause between them, each with the chunk and the verdict before it.
let streak = [];
// The chunk that X has just left, while nothing else has happened: what is typed now is the reason for excluding it.
let justExcluded = null;

function forgetKeys() {
  streak = [];
  justExcluded = null;
}

// Takes back what the word's first letters did as commands, and puts the word into a note.
function startNote(letter) {
  const word = streak.slice(-longestFalseStart);
  // Hardly a word starts with X, so that one was meant.
  const excluded = word[0]?.key.toLowerCase() === "x" ? word.shift().chunk : (word[0] ?? { justExcluded }).justExcluded;
  for (const { chunk, verdict } of [...word].reverse()) change(chunk, { verdict });
  const chunk = excluded ?? word[0]?.chunk ?? current;
  const typed = (word.map(({ key }) => key).join("") + letter).trimStart();
  change(chunk, { note: [chunk.entry?.note, typed].filter(Boolean).join(" ") });
  editNote(chunk);
  say("What you type goes into this chunk's note. Press Enter or Escape to leave it.");
}

function onKeyInField(event) {
  const endsNote = event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches("textarea");
  if (event.key !== "Escape" && !endsNote) return;
  event.preventDefault();
  current?.element.focus({ preventScroll: true });
  if (endsNote) step(1);
}

function runCommand(key, chunk) {
  if (key === "/") return byId("search").focus();
  const verdict = { a: "accept", f: "flag", x: "exclude" }[key];
  if (verdict) change(chunk, { verdict });
  if (key === "f" || key === "n") return editNote(chunk);
  step(key === "k" ? -1 : 1);
  justExcluded = key === "x" ? chunk : null;
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input:not([type=checkbox]), select, textarea")) {
    forgetKeys();
    return onKeyInField(event);
  }
  if (!current || current.element.hidden || [...event.key].length !== 1) return;
  if (streak.length > 0 && event.timeStamp - streak.at(-1).time > typingPause) streak = [];
  const key = event.key.toLowerCase();
  const followsAccept = streak.at(-1)?.key.toLowerCase() === "a";
  // A space scrolls the page or presses a button, unless it ends the word "a".
  if (key === " " && !followsAccept) return;
  event.preventDefault();
  if (!"jkafxn/".includes(key) || (key === "n" && followsAccept)) return startNote(event.key);
  if (event.repeat && key !== "j" && key !== "k") return;
  streak.push({ key: event.key, time: event.timeStamp, chunk: current, verdict: current.entry?.verdict ?? "", justExcluded });
  runCommand(key, current);
}

addEventListener("keydown", onKey);
addEventListener("pointerdown", forgetKeys);
addEventListener("hashchange", forgetKeys);
