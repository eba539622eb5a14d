// The explorer's words: unpacking their weights, and reading what is typed as the task's sentences were read.
const MOST_WORDS = 6, MOST_CHARACTERS = 200, MOST_SUGGESTIONS = 8, LONGEST_SHOWN = 24;
const DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
// As in corpus/tokenizers.py.
const TOKENIZERS = {
  az: {
    split: (text) => text.replace(/[0-9]/g, (digit) => ` ${DIGITS[digit]} `).match(/[a-z]+/g),
    rule: "only the letters a to z are kept, and digits are spelled out",
  },
  icu: {
    split: (text) => [...new Intl.Segmenter("und", { granularity: "word" }).segment(text.normalize("NFKC").replace(/[’ʼ]/g, "'"))]
      .filter((piece) => piece.isWordLike).map((piece) => piece.segment),
    rule: "words end where Unicode's rules say",
  },
  unicode: {
    split: (text) => text.normalize("NFKC").match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*/gu),
    rule: "a word is a run of letters and digits",
  },
  whitespace: { split: (text) => text.match(/\S+/g), rule: "words are split at white space" },
};
const data = JSON.parse(document.getElementById("theta").textContent);
const tokenizer = TOKENIZERS[data.tokenizer] ?? TOKENIZERS.whitespace;

async function inflate(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

const vocabularies = await Promise.all(data.vocabularies.map(async (packed) => {
  const words = new TextDecoder().decode(await inflate(packed)).split(" ");
  return new Map(words.map((word, row) => [word, row]));
}));
const panels = await Promise.all(data.panels.map(async (panel) => ({ ...panel, bytes: await inflate(panel.weights) })));
const allWords = new Set(vocabularies.flatMap((rows) => [...rows.keys()]));

// Undoes pack_weights in report/explorer.py.
function profile(panel, word) {
  const row = vocabularies[panel.vocabulary].get(word), length = 2 * panel.reach, run = panel.bytes.length / 4;
  if (row === undefined) return null;
  return Array.from({ length }, (_, position) => {
    const packed = [0, 1, 2, 3].reduce((sum, byte) => sum | (panel.bytes[byte * run + row * length + position] << (8 * byte)), 0);
    return 1 + data.step * ((packed >>> 1) ^ -(packed & 1));
  });
}

const shortened = (word) => ([...word].length > LONGEST_SHOWN ? `${[...word].slice(0, LONGEST_SHOWN).join("")}…` : word);
const quoted = (word) => `“${shortened(word)}”`;
const listed = (items) => new Intl.ListFormat("en-GB").format(items);

function wordsOf(piece, remarks) {
  const known = [piece, piece.toLowerCase()].find((word) => allWords.has(word));
  if (known) return [known];
  const words = tokenizer.split(piece.toLowerCase()) ?? [];
  if (!words.length) remarks.push(`${quoted(piece)} holds no word: ${tokenizer.rule}.`);
  else if (words.join() !== piece.toLowerCase()) {
    const named = words.slice(0, MOST_WORDS).map(quoted).concat(words.length > MOST_WORDS ? ["more"] : []);
    remarks.push(`${quoted(piece)} is read as ${listed(named)}, as it would be in a sentence: ${tokenizer.rule}.`);
  }
  return words;
}

function remarkOn(word) {
  const lacking = panels.filter((panel) => !profile(panel, word)).map((panel) => panel.name);
  const flat = panels.filter((panel) => profile(panel, word)?.every((value) => value === 1)).map((panel) => panel.name);
  if (lacking.length === panels.length) {
    return [`${quoted(word)} has no profile: the task's sentences lack it, or the corpus's vocabulary does.`];
  }
  return [
    lacking.length && `${quoted(word)} has no profile for ${listed(lacking)}, whose sentences lack it.`,
    flat.length && `${quoted(word)} stays at 1 to three decimals for ${listed(flat)}: training barely moved it, or never met it.`,
  ].filter(Boolean);
}

// The words to draw, and what the reader should know about how they were found.
function read(text) {
  const remarks = [], found = new Set();
  for (const entry of text.split(",")) {
    const pieces = entry.match(/\S+/g) ?? [];
    if (pieces.length > 1) {
      remarks.push(`A profile belongs to one word, so the phrase ${quoted(entry.trim())} has none. Its words are shown one by one.`);
    }
    for (const piece of pieces) for (const word of wordsOf(piece, remarks)) found.add(word);
  }
  const words = [...found].slice(0, MOST_WORDS);
  const excess = found.size > MOST_WORDS ? [`Only the first ${MOST_WORDS} words are shown.`] : [];
  return {
    words: words.filter((word) => allWords.has(word)),
    remarks: [...[...new Set(remarks)].slice(0, MOST_WORDS), ...excess, ...words.flatMap(remarkOn)],
  };
}

// Words that start like this one, or like as much of it as any does. Those whose θ moved most come first.
function completions(start) {
  const moved = (word) => panels.reduce((sum, panel) => sum + Math.hypot(...(profile(panel, word) ?? []).map((value) => value - 1)), 0);
  for (let length = Math.min(start.length, LONGEST_SHOWN); length > 0; length--) {
    const found = [...allWords].filter((word) => word.startsWith(start.slice(0, length)));
    if (found.length) {
      const ranked = found.filter((word) => word !== start).map((word) => [moved(word), word]).sort((a, b) => b[0] - a[0]);
      return ranked.slice(0, MOST_SUGGESTIONS).map(([, word]) => word);
    }
  }
  return [];
}
