// The table of measures, cut down to the chosen workload. It is whole in the page's HTML.

const [measureHead, ...measureRows] = byID('measures')?.rows ?? [];

// labelMeasures gives each of several values its column's name, for a screen too narrow for columns.
function labelMeasures() {
  const FIRST_VALUE = 2;
  if (!(measureHead?.cells.length > FIRST_VALUE + 1)) return;
  for (const {cells} of measureRows) {
    for (let i = FIRST_VALUE; i < cells.length; i++) cells[i].dataset.label = measureHead.cells[i]?.textContent ?? '';
  }
}

// A row about something that cannot be chosen, such as a node, is always shown.
const drawMeasures = derived(['workload', 'allMeasures'], () => {
  if (!measureHead) return;
  const choices = new Set(workloadKeys), subjectOf = row => row.cells[0]?.textContent;
  for (const row of measureRows) row.hidden = !view.allMeasures && subjectOf(row) !== view.workload && choices.has(subjectOf(row));
  const shown = measureRows.filter(row => !row.hidden), others = measureRows.length - shown.length;
  shown.forEach((row, i) => row.cells[0]?.classList.toggle('repeated', i > 0 && subjectOf(row) === subjectOf(shown[i - 1])));
  byID('all-measures').checked = view.allMeasures;
  byID('measures-hint').textContent = others ? `For ${view.workload}, without ${counted(others, 'row')} for others.` : '';
});
