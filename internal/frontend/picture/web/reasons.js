// The decisions around the present time, or one pod's steps, each with its chain of causes.

const PAGE = 100;
let firstListed = 0, listedAt = NONE;

const shownDecisions = derived(['variant', 'workload', 'details'], () => {
  const {lanes} = shownVariant();
  return [shownLane(), lanes[NODE_LANE], lanes[OTHER_LANE]].flatMap(lane => lane.decisions)
    .filter(id => view.details || recordWeight(id) !== ROUTINE).sort((a, b) => recordOrder(a) - recordOrder(b));
});

// A StatefulSet's pods use a name again, so one name may stand for several lives.
const pickedSteps = derived(['variant', 'workload', 'pod'], () => shownLane().lives().filter(life => life.name === view.pod).flatMap(life => life.steps));

function recordWords(record) {
  return element('span', {},
    element('span', {className: record.weight === WARNING ? 'warning' : ''}, record.message),
    record.why && element('span', {className: 'why'}, ` (${record.why})`),
    element('small', {}, `${record.actor}, on ${record.object.kind}/${record.object.name}`));
}

// chainFrom lists the causes of a record or a step, the nearest first.
function chainFrom(effect) {
  const chain = element('ol', {className: 'chain'});
  for (let record = effect; record.cause !== NONE;) {
    if (record.indirect) chain.append(element('li', {className: 'why'}, 'The chain is long, and its middle is left out.'));
    record = recordOf(record.cause);
    chain.append(element('li', {}, element('span', {className: 'because'}, 'because'), element('time', {}, duration(record.at)), recordWords(record)));
  }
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
    return {words: recordWords(record), cause: record.cause, indirect: record.indirect, key: record.id, open: record.id === view.why};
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
  const place = JSON.stringify([view.variant, view.workload, view.pod, view.details, view.t]), moved = place !== listedAt;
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
  byID('reasons-hint').textContent = `${counted(count, picked ? 'step' : 'decision')}. Pick one to see its chain of causes.`;
  byID('picked').hidden = !picked;
  byID('picked-name').textContent = picked ? 'pod/' + view.pod : '';
}
