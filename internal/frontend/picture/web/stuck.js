// What holds the picked pod up at the present time.

const GROUNDS_SHOWN = 3;

const pickedRecords = derived(['variant', 'workload', 'pod'], () => shownLane().decisions.filter(id => {
  const {kind, name} = objects[recordObject(id)];
  return kind === 'pod' && name === view.pod;
}));

// groundsOf gives the latest of each thing that was said of a pod while it has been in its state, or not running well.
function groundsOf(life, index) {
  const {state} = life.steps[index], isTrying = step => step?.state === STARTING || step?.state === FAILING;
  let first = index;
  while (life.steps[first - 1]?.state === state || isTrying(life.steps[first]) && isTrying(life.steps[first - 1])) first--;
  const {at: since, cause} = life.steps[first];
  const all = pickedRecords().filter(id => recordObject(id) === life.id && recordTime(id) <= view.t);
  const said = all.filter(id => recordTime(id) >= since && (cause === NONE || recordOrder(id) >= recordOrder(cause)));
  if (state === SERVING) return {since, ids: said.filter(id => recordBudget(id) !== NONE && isCordonedNow(life.steps[index].place)).slice(-1)};
  if (state === LOST || state === TERMINATING) return {since, ids: cause === NONE ? [] : [cause]};
  // An exit is a routine step, and it is what a back-off or a failure is about.
  const exits = life.steps.slice(first, index + 1).filter(step => /^(Init:)?(Error|Completed|ExitCode)/.test(step.status)).map(step => step.cause);
  const telling = said.filter(id => recordWeight(id) === WARNING || exits.includes(id) || recordWeight(id) === ORDINARY && state !== UNSCHEDULED && recordOf(id).actor === 'kubelet');
  const latest = new Map(telling.map(id => [recordOf(id).message, id]));
  return {since, ids: inRecordOrder([...latest.values()]).slice(state === UNSCHEDULED ? -1 : -GROUNDS_SHOWN).reverse()};
}

const isCordonedNow = name => shownVariant().lanes[NODE_LANE].lives().some(node => node.name === name && itemAt(node.steps, view.t)?.status.includes('SchedulingDisabled'));

function stuckWords() {
  const life = shownLane().lives().findLast(one => one.name === view.pod && one.steps[0].at <= view.t);
  const index = life ? lastAtOrBefore(life.steps, view.t) : NONE, step = life?.steps[index];
  if (!step || step.state === GONE || step.state === SUCCEEDED) return [];
  const {since, ids} = groundsOf(life, index), records = ids.map(recordOf);
  if (step.state === SERVING && !records.length) return [];
  const heading = step.state === SERVING ? `A drain of ${step.place} waits for it` : `Since ${duration(since)}: ${describeStep(step)}`;
  const items = records.map(record => element('li', {}, element('time', {}, duration(record.at)), recordWords(record)));
  return [element('b', {}, heading), element('ul', {}, ...items)];
}

const drawStuck = derived(['variant', 'workload', 'pod', 't'], () => {
  const words = stuckWords();
  byID('stuck').replaceChildren(...words);
  byID('stuck').hidden = !words.length;
});
