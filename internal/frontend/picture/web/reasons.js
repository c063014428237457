// The decisions around the present time, or one pod's steps, each with its chain of causes.

const PAGE = 100;
let firstListed = 0, listedAt = NONE;

const inRecordOrder = ids => ids.sort((a, b) => recordOrder(a) - recordOrder(b));

// bearingOn picks the decisions about nodes and other objects that bear on some lanes. Such an object
// has one of their pods, is in one of their chains of causes, follows from one of their decisions, or is the chosen Service.
function bearingOn(lanes, decisions) {
  const own = new Set(lanes.flatMap(lane => lane.decisions)), steps = lanes.flatMap(lane => lane.lives()).flatMap(life => life.steps);
  const hosts = new Set(steps.map(step => step.place)), seen = new Set(), related = new Set();
  for (let id of [...own, ...steps.map(step => step.cause)]) {
    for (; id !== NONE && !seen.has(id); id = recordCause(id)) {
      seen.add(id);
      related.add(recordObject(id)).add(recordBudget(id));
    }
  }
  for (const id of decisions) {
    const {kind, namespace, name} = objects[recordObject(id)];
    if (own.has(recordCause(id)) || kind === 'node' && hosts.has(name) || keyOf({namespace, name: `${kind}/${name}`}) === view.workload) related.add(recordObject(id));
  }
  return decisions.filter(id => related.has(recordObject(id)));
}

const showsAllDecisions = () => view.allDecisions || !view.workload;

const shownDecisions = derived(['variant', 'workload', 'details', 'allDecisions'], () => {
  const {lanes} = shownVariant(), decisionsOf = some => some.flatMap(lane => lane.decisions);
  const ids = showsAllDecisions() ? decisionsOf(lanes) : [...decisionsOf(shownLanes()), ...bearingOn(shownLanes(), decisionsOf([lanes[NODE_LANE], lanes[OTHER_LANE]]))];
  return inRecordOrder(ids.filter(id => view.details || recordWeight(id) !== ROUTINE));
});

// A StatefulSet's pods use a name again, so one name may stand for several lives.
const pickedSteps = derived(['variant', 'workload', 'pod'], () => shownLane().lives().filter(life => life.name === view.pod).flatMap(life => life.steps));

function recordWords(record) {
  return element('span', {},
    element('span', {className: record.weight === WARNING ? 'warning' : ''}, record.message),
    record.why && element('span', {className: 'why'}, ` (${record.why})`),
    element('small', {}, `${record.actor}, on ${record.object.kind}/${record.object.name}`));
}

const causeItem = (lead, record) => element('li', {}, element('span', {className: 'because'}, lead), element('time', {}, duration(record.at)), recordWords(record));

// budgetItem names the budget that refused an eviction, with the action that last set it, if the run has that.
function budgetItem({budget, id: refusal}) {
  const {kind, name} = objects[budget];
  const set = shownVariant().lanes[OTHER_LANE].decisions.findLast(id => recordObject(id) === budget && recordCause(id) === NONE && recordOrder(id) < recordOrder(refusal));
  if (set !== undefined) return causeItem('and because', recordOf(set));
  return element('li', {}, element('span', {className: 'because'}, 'and because'), `${kind}/${name} guards the pod`);
}

// chainFrom lists the causes of a record or a step, the nearest first.
function chainFrom(effect) {
  const chain = element('ol', {className: 'chain'});
  for (let record = effect; record.cause !== NONE;) {
    if (record.indirect) chain.append(element('li', {className: 'why'}, 'The chain is long, and its middle is left out.'));
    record = recordOf(record.cause);
    chain.append(causeItem('because', record));
  }
  if (effect.budget >= 0) chain.append(budgetItem(effect));
  if (!chain.children.length) chain.append(element('li', {className: 'why'}, 'Nothing in the cluster led to this: a chain starts here.'));
  return chain;
}

// An entry is one line of the list: a decision, or a step of the picked pod.
function entries() {
  if (pickedSteps().length) {
    const steps = pickedSteps(), current = lastAtOrBefore(steps, view.t);
    return {all: steps, timeOf: step => step.at, at: i => ({
      words: element('span', {}, describeStep(steps[i])), cause: steps[i].cause, key: i,
      open: steps[view.why]?.at === view.t ? i === view.why : i === current,
    })};
  }
  const ids = shownDecisions();
  return {all: ids, timeOf: recordTime, at: i => {
    const record = recordOf(ids[i]);
    return {...record, words: recordWords(record), key: record.id, open: record.id === view.why};
  }};
}

function entryItem(entry, at, instant) {
  const button = element('button', {onclick: () => show({t: at, why: entry.key === view.why ? NONE : entry.key})}, element('time', {}, duration(at)), entry.words);
  button.setAttribute('aria-expanded', entry.open);
  button.dataset.key = entry.key;
  return element('li', {className: at === instant ? 'present' : at > view.t ? 'future' : ''}, button, entry.open && chainFrom(entry));
}

function pageItem(words, by) {
  const turn = () => {
    firstListed += by;
    drawReasons();
    byID('reasons').scrollTop = by < 0 ? byID('reasons').scrollHeight : 0;
  };
  const button = element('button', {className: 'more', onclick: turn}, words);
  button.dataset.key = `page ${by}`;
  return element('li', {}, button);
}

function drawReasons() {
  const list = byID('reasons'), {all, timeOf, at} = entries(), count = all.length, picked = pickedSteps().length > 0;
  const indexAt = t => lastAtOrBefore(all, t, timeOf);
  const instant = indexAt(view.t) < 0 ? -Infinity : timeOf(all[indexAt(view.t)]), first = indexAt(instant - 1) + 1;
  const place = JSON.stringify([view.variant, view.workload, view.pod, view.details, view.allDecisions, view.t]), moved = place !== listedAt;
  if (moved && (first >= firstListed + PAGE || indexAt(view.t) < firstListed)) firstListed = first - PAGE / 4;
  [listedAt, firstListed] = [place, clamp(firstListed, 0, Math.max(0, count - PAGE))];
  const end = Math.min(count, firstListed + PAGE), items = [], focused = list.contains(document.activeElement) && document.activeElement.dataset.key;
  if (firstListed > 0) items.push(pageItem(`${numbers.format(firstListed)} earlier`, -PAGE));
  for (let i = firstListed; i < end; i++) items.push(entryItem(at(i), timeOf(all[i]), instant));
  if (end < count) items.push(pageItem(`${numbers.format(count - end)} later`, PAGE));
  const {scrollTop} = list;
  list.replaceChildren(...items);
  list.scrollTop = scrollTop;
  [...list.querySelectorAll('button')].find(button => button.dataset.key === focused)?.focus({preventScroll: true});
  if (moved && !focused) list.scrollTop = ((list.querySelector('.present:has(.chain)') ?? list.querySelector('.present'))?.offsetTop ?? 0) - 60;
  const scope = picked ? '' : showsAllDecisions() ? ' in the whole cluster' : hasLane() ? ` around ${view.workload}` : ` in the namespace of ${view.workload}`;
  byID('reasons-hint').textContent = `${counted(count, picked ? 'step' : 'decision')}${scope}. Pick one to see its chain of causes.`;
  byID('picked').hidden = !picked;
  byID('picked-name').textContent = picked ? 'pod/' + view.pod : '';
}
