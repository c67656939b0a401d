// A k-d tree behind the port protocol: `nearest`, `knn` and `knn_classify`.
// Check it with `python -m knn_from_scratch check --strict -- node docs/ports/kd_tree.js`.
"use strict";

const LEAF_SIZE = 16;

// Split the rows at their median, along each column in turn.
function build(X, rows, depth) {
  if (rows.length <= LEAF_SIZE) return { rows };
  const axis = depth % X[0].length;
  rows.sort((i, j) => X[i][axis] - X[j][axis]);
  const middle = rows.length >> 1;
  return {
    axis,
    cut: X[rows[middle]][axis],
    below: build(X, rows.slice(0, middle), depth + 1),
    above: build(X, rows.slice(middle), depth + 1),
  };
}

// Of tied rows, the first that the search meets is kept. That is as right as any other choice.
function nearest(X, tree, x, k) {
  const best = []; // Nearest first.
  const worst = () => (best.length < k ? Infinity : best[k - 1].square);

  function consider(row) {
    const square = x.reduce((sum, value, j) => sum + (value - X[row][j]) ** 2, 0);
    if (square >= worst()) return;
    best.splice(best.findLastIndex((other) => other.square <= square) + 1, 0, { row, square });
    if (best.length > k) best.pop();
  }

  function visit(node) {
    if (node.rows) return node.rows.forEach(consider);
    const gap = x[node.axis] - node.cut;
    visit(gap < 0 ? node.below : node.above);
    if (gap * gap < worst()) visit(gap < 0 ? node.above : node.below);
  }

  visit(tree);
  return best.map(({ row }) => row);
}

function mostCommon(labels) {
  const votes = new Map();
  for (const label of labels) votes.set(label, (votes.get(label) ?? 0) + 1);
  return [...votes].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

const ANSWERS = new Map([
  ["nearest", (rows) => rows],
  ["knn", (rows, y) => rows.reduce((sum, i) => sum + y[i], 0) / rows.length],
  ["knn_classify", (rows, y) => mostCommon(rows.map((i) => y[i]))],
]);

function reply({ op, X, y, k, queries }) {
  if (!ANSWERS.has(op)) return { unsupported: true };
  if (k < 1 || k > X.length) return { error: "k must be from 1 to the number of rows" };
  if (op !== "nearest" && y.length !== X.length) return { error: "X and y differ in length" };
  if ([...X, ...queries].some((row) => row.length !== X[0].length)) {
    return { error: "the rows and queries must have one length" };
  }
  const tree = build(X, [...X.keys()], 0);
  return { result: queries.map((x) => ANSWERS.get(op)(nearest(X, tree, x, k), y)) };
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => console.log(JSON.stringify(reply(JSON.parse(line)))));
