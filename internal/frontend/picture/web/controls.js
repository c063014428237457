// Wires the controls to the view, and draws the page whenever that changes.

let frameAsked = false, fragmentTimer = null, player = null;

function show(change) {
  const kept = ['variant', 'workload', 'pod'].every(field => !(field in change) || change[field] === view[field]);
  Object.assign(view, kept ? {} : {why: NONE}, change);
  view.t = clamp(view.t, 0, runEnd);
  if (view.t < view.from || view.t > view.to) Object.assign(view, windowAround(view.t, view.to - view.from));
  // Browsers limit how often the address may change. A later change must not put it off, or it would stand still during Play.
  fragmentTimer ??= setTimeout(() => {
    fragmentTimer = null;
    writeFragment();
  }, 300);
  if (!frameAsked) requestAnimationFrame(draw);
  frameAsked = true;
}

function windowAround(t, length) {
  const from = clamp(Math.round(t - length / 2), 0, runEnd - length);
  return {from, to: from + length};
}

function zoom(factor, centre) {
  show(windowAround(centre, clamp(Math.round((view.to - view.from) * factor), 1, runEnd)));
}

function stepTime(direction) {
  const times = shownInstants(), i = direction > 0 ? lastAtOrBefore(times, view.t, t => t) + 1 : lastAtOrBefore(times, view.t - 1, t => t);
  show({t: times[clamp(i, 0, times.length - 1)]});
}

function togglePlay() {
  const STEP = 50, WHOLE = 15 * SECOND;
  let share = view.t < view.to ? timeScale().shareOf(view.t) : 0, reached = view.t;
  clearInterval(player);
  player = player ? null : setInterval(() => {
    if (view.t !== reached) share = timeScale().shareOf(view.t); // The reader has moved.
    show({t: reached = timeScale().timeAt(share += STEP / WHOLE)});
    if (share >= 1) togglePlay();
  }, STEP);
  byID('play').textContent = player ? 'Pause' : 'Play';
  if (!player) writeFragment();
}

function omissions(variant) {
  const notes = [];
  for (const lane of variant.lanes) {
    if (lane.dropped) notes.push(`Left out of ${lane.key}: its oldest ${counted(lane.dropped, 'change')}, up to ${duration(lane.droppedUntil)}. Pods and decisions are shown from then on.`);
    if (lane.grain) notes.push(`The charts of ${lane.key} keep only the highs and lows of each ${duration(lane.grain)}, apart from the end of the run.`);
  }
  for (const series of variant.availability.values()) {
    if (series.thinned) notes.push(`The availability of ${series.key} changed too often to draw, and keeps only its lows.`);
  }
  if (variant.lanes[OTHER_LANE + 1].size) notes.unshift('There were too many workloads to tell apart. The later ones are shown together as "further workloads".');
  if (variant.lostMarks) notes.unshift(`Left out: the first ${counted(variant.lostMarks, 'action')}.`);
  return notes.length > 6 ? [...notes.slice(0, 5), `There are ${notes.length - 5} more such limits.`] : notes;
}

const drawVariantNotes = derived(['variant'], () => {
  byID('omissions').replaceChildren(...omissions(shownVariant()).map(note => element('li', {}, note)));
  byID('marks').replaceChildren(...shownVariant().marks.map((mark, i) => element('li', {},
    element('button', {onclick: () => show({t: mark.at})}, element('b', {}, String(i + 1)), element('time', {}, duration(mark.at)), mark.label))));
});

function drawControls() {
  [...byID('variants').children].forEach((button, i) => button.setAttribute('aria-pressed', i === view.variant));
  document.querySelector('.variant-name').textContent = variants.length > 1 ? shownVariant().name : '';
  byID('workload').value = view.workload;
  byID('squeeze').checked = view.squeeze;
  byID('details').checked = view.details;
  byID('all-decisions').checked = view.allDecisions;
  byID('filter').value = view.filter;
  byID('zoom-out').disabled = byID('zoom-all').disabled = view.from === 0 && view.to === runEnd;
  byID('slider').value = timeScale().shareOf(view.t) * byID('slider').max;
  byID('slider').setAttribute('aria-valuetext', duration(view.t));
  byID('time').textContent = duration(view.t);
  drawVariantNotes();
}

function draw() {
  frameAsked = false;
  drawControls();
  drawWorst();
  drawCharts();
  drawNodes();
  drawLives();
  drawStuck();
  drawReasons();
  drawMeasures();
}

function wireControls() {
  const on = (id, type, act) => byID(id)?.addEventListener(type, event => act(event.target, event));
  byID('variants').append(...variants.map(v => element('button', {onclick: () => show({variant: v.index})}, v.name)));
  byID('workload').append(...workloadKeys.map(key => element('option', {value: key}, key)));
  byID('variants').hidden = variants.length === 1;
  byID('serving-word').textContent = SERVING_WORD;
  byID('summary').textContent = `${duration(Math.max(...variants.map(v => v.end)))} of simulated time from ${data.start}` + (variants.length > 1 ? `, in ${variants.length} variants` : '');
  on('workload', 'change', select => show({workload: select.value, pod: ''}));
  on('squeeze', 'change', box => show({squeeze: box.checked}));
  on('details', 'change', box => show({details: box.checked}));
  on('all-decisions', 'change', box => show({allDecisions: box.checked}));
  on('all-measures', 'change', box => show({allMeasures: box.checked}));
  on('to-worst', 'click', () => show({...worstView(), pod: ''}));
  on('filter', 'input', input => show({filter: input.value}));
  on('unpick', 'click', () => show({pod: ''}));
  on('zoom-in', 'click', () => zoom(1 / 4, view.t));
  on('zoom-out', 'click', () => zoom(4, (view.from + view.to) / 2));
  on('zoom-all', 'click', () => show({from: 0, to: runEnd}));
  on('previous', 'click', () => stepTime(-1));
  on('next', 'click', () => stepTime(1));
  on('play', 'click', togglePlay);
  on('slider', 'input', slider => show({t: timeScale().timeAt(slider.value / slider.max)}));
  on('slider', 'keydown', (_, event) => {
    const direction = {ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1}[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    stepTime(direction);
  });
}

function start() {
  const redrawAfter = read => () => {
    read();
    draw();
  };
  readTheme();
  readFragment();
  [writeFindings, labelMeasures, wireControls, wireCharts, wireNodes, wireLives, draw].forEach(step => step());
  addEventListener('hashchange', redrawAfter(readFragment));
  addEventListener('resize', draw);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redrawAfter(readTheme));
}

start();
