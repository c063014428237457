// What is being looked at. It lives in the URL's fragment, so that a view can be linked to.

const view = {};

const busiestWorkload = once(() => {
  const size = key => variants.reduce((n, v) => n + (v.workloads.get(key)?.size ?? 0), 0);
  const keepsReplicas = key => Number(variants.some(v => v.workloads.get(key)?.samples().some(s => s.wanted > 0)));
  return [...workloadKeys].sort((a, b) => keepsReplicas(b) - keepsReplicas(a) || size(b) - size(a))[0] ?? '';
});

const clamp = (n, low, high) => Math.max(low, Math.min(high, n));
const shownVariant = () => variants[view.variant];
const laneIn = variant => variant.workloads.get(view.workload) ?? emptyLane;
const shownLane = () => laneIn(shownVariant());
const seriesIn = variant => variant.availability.get(view.workload);
const isMeasured = () => variants.some(seriesIn);
// A Service has no lane, and so no pods of its own.
const hasLane = () => variants.some(v => v.workloads.has(view.workload));

// shownLanes are those whose pods and decisions are listed: the workload's, or all in a Service's namespace.
function shownLanes() {
  const namespace = variants.map(seriesIn).find(Boolean)?.namespace;
  return hasLane() ? [shownLane()] : [...shownVariant().workloads.values()].filter(lane => lane.namespace === namespace);
}

function readFragment() {
  const given = new URLSearchParams(location.hash.slice(1));
  const number = (name, unit, fallback) => Number.isFinite(parseFloat(given.get(name))) ? Math.round(parseFloat(given.get(name)) * unit) : fallback;
  view.variant = clamp(number('variant', 1, (worstVariant()?.index ?? 0) + 1), 1, variants.length) - 1;
  const {worst} = shownVariant(), usual = workloadKeys.includes(worst?.key) ? worst.key : busiestWorkload();
  view.workload = workloadKeys.includes(given.get('workload')) ? given.get('workload') : usual;
  const opening = worst && view.workload === usual ? worst : lowPoint(shownLane().samples());
  view.from = clamp(number('from', SECOND, 0), 0, runEnd - 1);
  view.to = clamp(number('to', SECOND, runEnd), view.from + 1, runEnd);
  view.t = clamp(number('t', SECOND, opening?.at ?? runEnd), view.from, view.to);
  view.squeeze = given.get('quiet') !== 'keep';
  view.details = given.has('steps');
  view.allDecisions = given.has('decisions');
  view.allMeasures = given.has('measures');
  view.filter = given.get('filter') ?? '';
  view.pod = given.get('pod') ?? '';
  view.why = number('why', 1, NONE);
}

function writeFragment() {
  const zoomed = view.from > 0 || view.to < runEnd;
  const fields = {
    variant: view.variant + 1, workload: view.workload, t: String(view.t / SECOND), from: zoomed && view.from / SECOND, to: zoomed && view.to / SECOND,
    quiet: !view.squeeze && 'keep', steps: view.details && 'all', decisions: view.allDecisions && 'all', measures: view.allMeasures && 'all',
    filter: view.filter, pod: view.pod, why: view.why !== NONE && String(view.why),
  };
  history.replaceState(null, '', '#' + new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
}

// derived remembers a value until one of some fields of the view changes.
function derived(fields, make) {
  let key, value;
  return () => {
    const now = JSON.stringify(fields.map(field => view[field]));
    if (now !== key) [key, value] = [now, make()];
    return value;
  };
}

// instantsIn lists the times at which a variant changed the workload or a node, or acted.
function instantsIn(variant) {
  const times = new Set(variant.marks.map(mark => mark.at));
  if (variant.worst) times.add(variant.worst.at);
  seriesIn(variant)?.steps().forEach(step => times.add(clamp(step.at, 0, runEnd)));
  for (const lane of [laneIn(variant), variant.lanes[NODE_LANE]]) {
    lane.samples().forEach(sample => times.add(sample.at));
    lane.decisions.forEach(id => times.add(recordTime(id)));
    for (let i = 0; i < (lane.states?.length ?? 0); i += 8) times.add(lane.states[i]);
  }
  return [...times];
}

const inOrder = times => [...Float64Array.from(new Set(times)).sort()];
const shownInstants = derived(['variant', 'workload'], () => inOrder([0, runEnd, ...instantsIn(shownVariant())]));
const allInstants = derived(['workload'], () => inOrder(variants.flatMap(instantsIn)));

// quietStretches picks the few gaps between changes that would each crowd out all the rest together.
function quietStretches() {
  const times = [view.from, ...allInstants().filter(t => t > view.from && t < view.to), view.to];
  const gaps = times.slice(1).map((to, i) => ({from: times[i], to, length: to - times[i]})).filter(gap => gap.length >= MINUTE);
  gaps.sort((a, b) => b.length - a.length);
  let rest = view.to - view.from, picked = {gaps: [], rest};
  gaps.slice(0, 8).forEach((gap, i) => {
    rest -= gap.length;
    if (rest > 0 && gap.length > 0.6 * rest) picked = {gaps: gaps.slice(0, i + 1), rest};
  });
  return picked;
}

// timeScale maps the times in view to the range 0 to 1, in straight pieces.
const timeScale = derived(['workload', 'from', 'to', 'squeeze'], () => {
  const {gaps, rest} = view.squeeze ? quietStretches() : {gaps: []};
  const pieces = [];
  let at = view.from, total = 0;
  const add = (to, width, quiet) => {
    if (to > at) pieces.push({at, to, start: total, width, quiet});
    [at, total] = [to, total + width];
  };
  for (const gap of gaps.sort((a, b) => a.from - b.from)) {
    add(gap.from, gap.from - at, false);
    add(gap.to, rest * 0.25, true);
  }
  add(view.to, view.to - at, false);
  return {
    pieces,
    shareOf(t) {
      const piece = itemAt(pieces, t) ?? pieces[0];
      return clamp((piece.start + piece.width * (t - piece.at) / (piece.to - piece.at)) / total, 0, 1);
    },
    timeAt(share) {
      const place = clamp(share, 0, 1) * total, piece = pieces[lastAtOrBefore(pieces, place, p => p.start)];
      const t = piece.at + (place - piece.start) / piece.width * (piece.to - piece.at);
      const unit = view.to - view.from > 10 * SECOND ? SECOND : 1;
      return clamp(Math.round(t / unit) * unit, view.from, view.to);
    },
  };
});

// shownRevisions gives each template of the workload one colour and name, the same in every variant.
const shownRevisions = derived(['workload'], () => {
  const found = new Map();
  const meet = ({hash, images, number}) => {
    if (!found.has(hash)) found.set(hash, {hash, images, index: found.size, numbers: new Set()});
    if (number) found.get(hash).numbers.add(number);
  };
  for (const lane of variants.map(laneIn)) {
    lane.samples().forEach(sample => sample.shares.forEach(share => meet(share.revision)));
    for (let i = 3; i < (lane.states?.length ?? 0); i += 8) meet(revisions[lane.states[i]]);
  }
  for (const r of found.values()) r.label = r.hash ? `revision ${[...r.numbers].join(', ') || r.hash}: ${r.images}` : 'pods';
  return found;
});
