// The top of the page: the worst moment, the verdicts, what is unfinished and the guesses.

// listFindings lists once what variants have in common, and names them unless it is all of them.
function listFindings(id, findingsOf, itemsOf) {
  const found = new Map();
  for (const v of variants) {
    for (const finding of findingsOf(v)) {
      const key = JSON.stringify(finding);
      if (!found.has(key)) found.set(key, {finding, within: new Set()});
      found.get(key).within.add(v);
    }
  }
  const tags = within => within.size < variants.length ? [...within].map(v => element('span', {className: 'only'}, v.name)) : [];
  byID(id).append(...[...found.values()].flatMap(({finding, within}) => itemsOf(finding, tags(within))));
  byID(id).parentNode.hidden = !found.size;
}

// treesOf gathers indented lines under the line that each belongs to.
function treesOf(lines) {
  const indent = line => line.length - line.trimStart().length, trees = [];
  for (const line of lines.filter(words => words.trim())) {
    const depth = trees.length ? Math.max(0, indent(line) - indent(lines[0])) : 0;
    if (!depth) trees.push([]);
    trees.at(-1).push({depth, words: line.trim()});
  }
  return trees;
}

function treeItem({depth, words}, tags) {
  const item = element('li', {className: depth ? 'within' : ''}, ...depth ? [] : tags, words);
  item.style.marginLeft = Math.max(0, depth - 1) * 5 + 'px';
  return item;
}

function writeFindings() {
  const verdicts = variants.flatMap(v => v.verdicts), failures = verdicts.filter(verdict => !verdict.held).length;
  listFindings('verdicts', v => v.verdicts, ({text: words, held}, tags) =>
    element('li', {className: held ? '' : 'failed'}, element('b', {}, held ? 'ok' : 'FAIL'), element('span', {}, ...tags, words)));
  byID('verdicts').prepend(...byID('verdicts').querySelectorAll('.failed'));
  byID('verdict-count').textContent = failures ? `${failures} of ${verdicts.length} failed` : 'all held';
  listFindings('unfinished', v => treesOf(v.unfinished), (tree, tags) => tree.map(line => treeItem(line, tags)));
  listFindings('guesses', v => v.guesses, (guess, tags) => element('li', {}, ...tags, guess));
}

// worstView is the view of the shown variant's worst moment, or else of the page's.
function worstView() {
  const variant = shownVariant().worst ? shownVariant() : worstVariant();
  return variant && {variant: variant.index, workload: workloadKeys.includes(variant.worst.key) ? variant.worst.key : view.workload, t: variant.worst.at};
}

function drawWorst() {
  const target = worstView();
  byID('worst').hidden = !target;
  if (!target) return;
  const {name, worst} = variants[target.variant], there = Object.entries(target).every(([field, value]) => view[field] === value);
  const lead = `${there ? 'Showing the' : 'The'} worst moment${variants.length > 1 ? ` of ${name}` : ''}: ${duration(worst.at)}.`;
  byID('worst-words').replaceChildren(element('b', {}, lead), ' ' + [worst.key, worst.what].filter(Boolean).join(': '));
  byID('to-worst').disabled = there;
}
