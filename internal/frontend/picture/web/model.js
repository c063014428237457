'use strict';
// Reads the data that encode.go wrote. A lane's rows become objects when it is first shown.

const data = JSON.parse(document.getElementById('data').textContent);
const [GONE, UNSCHEDULED, STARTING, SERVING, FAILING, LOST, TERMINATING, SUCCEEDED, FAILED, CORDONED] = Array(10).keys();
const [ORDINARY, WARNING, ROUTINE] = Array(3).keys();
const [NODE_LANE, OTHER_LANE] = Array(2).keys();
const NONE = -1;
const text = i => data.strings[i];

function once(make) {
  let value;
  return () => value ??= make();
}

function rows(flat, width, make, from = 0) {
  const made = [];
  for (let i = from; i < (flat?.length ?? 0); i += width) made.push(make(...flat.slice(i, i + width)));
  return made;
}

// lastAtOrBefore returns the index of the last item at or before a time, or NONE.
function lastAtOrBefore(items, t, timeOf = item => item.at) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(items[middle]) <= t) low = middle + 1; else high = middle;
  }
  return low - 1;
}

const itemAt = (items, t) => items[lastAtOrBefore(items, t)];
const objects = rows(data.objects, 3, (kind, namespace, name) => ({kind: text(kind), namespace: text(namespace), name: text(name)}));
const revisions = rows(data.revisions, 3, (hash, images, number) => ({hash: text(hash), images: text(images), number}));

const RECORD_WIDTH = 11;
const recordTime = id => data.records[id * RECORD_WIDTH];
const recordObject = id => data.records[id * RECORD_WIDTH + 2];
const recordCause = id => data.records[id * RECORD_WIDTH + 6];
const recordWeight = id => data.records[id * RECORD_WIDTH + 7];
const recordOrder = id => data.records[id * RECORD_WIDTH + 8];
const recordBudget = id => data.records[id * RECORD_WIDTH + 10];

function recordOf(id) {
  const [at, actor, objectID, before, after, why, cause, weight, , indirect, budget] = data.records.slice(id * RECORD_WIDTH, (id + 1) * RECORD_WIDTH);
  const object = objects[objectID];
  const message = text(before) + (after === NONE ? '' : object.name + text(after));
  return {id, at, actor: text(actor), object, message, why: text(why), cause, weight, indirect, budget};
}

// livesOf gathers a lane's states by pod or node, oldest first.
function livesOf(lane, flat) {
  const lives = new Map();
  rows(flat, 8, (at, id, state, revision, place, status, restarts, cause) => {
    if (!lives.has(id)) lives.set(id, {id, name: objects[id].name, lane, revision: revisions[revision], steps: []});
    lives.get(id).steps.push({at, state, place: text(place), status: text(status), restarts, cause});
  });
  return [...lives.values()].sort((a, b) => a.steps[0].at - b.steps[0].at);
}

function sampleOf(row) {
  const shares = rows(row, 3, (revision, serving, idle) => ({revision: revisions[revision], serving, idle}), 2).filter(s => s.serving + s.idle);
  const sum = count => shares.reduce((total, share) => total + count(share), 0);
  return {at: row[0], wanted: row[1], shares, serving: sum(s => s.serving), all: sum(s => s.serving + s.idle)};
}

// keyOf names a workload or a Service as the table of measures does.
const keyOf = ({namespace, name}) => namespace && namespace !== 'default' ? `${name} in ${namespace}` : name;

function laneOf(raw) {
  const lane = {...raw, decisions: raw.decisions ?? []};
  lane.key = keyOf(raw);
  lane.size = raw.samples?.length ?? 0;
  lane.samples = once(() => (raw.samples ?? []).map(sampleOf));
  lane.lives = once(() => livesOf(lane, raw.states));
  return lane;
}

const seriesOf = raw => ({...raw, key: keyOf(raw), steps: once(() => rows(raw.steps, 2, (at, percent) => ({at, percent})))});

const variants = data.variants.map((raw, index) => {
  const lanes = raw.lanes.map(laneOf);
  const workloads = new Map(lanes.slice(OTHER_LANE + 1).filter(lane => lane.size || lane.decisions.length).map(lane => [lane.key, lane]));
  const marks = rows(raw.marks, 2, (at, label) => ({at, label: text(label)}));
  return {
    index, name: raw.name || `variant ${index + 1}`, end: raw.end, lostMarks: raw.lostMarks, marks, lanes, workloads,
    verdicts: raw.verdicts ?? [], unfinished: raw.unfinished ?? [], guesses: raw.guesses ?? [],
    worst: raw.worst && {...raw.worst, at: Math.max(0, Math.min(raw.end, raw.worst.at)), key: keyOf(raw.worst)},
    availability: new Map((raw.availability ?? []).map(seriesOf).map(series => [series.key, series])),
  };
});
const runEnd = Math.max(1, ...variants.map(v => v.end));
const workloadKeys = [...new Set(variants.flatMap(v => [...v.workloads.keys(), ...v.availability.keys()]))].sort();
const emptyLane = laneOf({name: ''});

// worstVariant has the worst of the worst moments: one that failed an expectation, and then the least available.
const worstVariant = once(() => {
  const held = v => Number(v.verdicts.every(verdict => verdict.held));
  const percent = v => itemAt(v.availability.get(v.worst.key)?.steps() ?? [], v.worst.at)?.percent ?? 100;
  return variants.filter(v => v.worst).sort((a, b) => held(a) - held(b) || percent(a) - percent(b))[0];
});

// lowPoint is when the fewest pods served for those wanted, once all of them had.
function lowPoint(samples) {
  const full = samples.findIndex(s => s.wanted > 0 && s.serving >= s.wanted);
  const after = full < 0 ? [] : samples.slice(full).filter(s => s.wanted > 0);
  return after.reduce((low, s) => s.serving / s.wanted < low.serving / low.wanted ? s : low, after[0]);
}
