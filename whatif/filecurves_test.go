package whatif_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/whatif"
)

func TestACurveComesFromAFile(t *testing.T) {
	folder := t.TempDir()
	csv := filepath.Join(folder, "load.csv")
	require.NoError(t, os.WriteFile(csv, []byte("Time;web;db\n2025-01-01 09:00;0,12345;2 GiB\n2025-01-01 10:00;3;1e30\n"), 0o600))
	scenario := func(action string) (*whatif.Scenario, error) {
		file, err := whatif.Parse(filepath.Join(folder, "s.yaml"), []byte("apiVersion: kubetick.io/v1\nkind: Scenario\nspec:\n  duration: 1m\n  actions:\n  - "+action))
		require.NoError(t, err)
		return file.Scenario(nil)
	}
	web := kubetick.Steps(kubetick.At(0, "0.123"), kubetick.At(time.Hour, "3"))
	db := kubetick.Ramps(kubetick.At(0, "2147483648"), kubetick.At(time.Hour, "1000000000000000")).Every(2 * time.Hour)
	require.NoError(t, db.Check())
	for action, want := range map[string]whatif.Action{
		"load: {target: deploy/web, metric: cpu, file: load.csv, series: web}":            whatif.Load{Target: "deploy/web", Metric: "cpu", Curve: web},
		"objectMetric: {target: ingress/a, metric: m, file: load.csv, series: web}":       whatif.ObjectMetric{Target: "ingress/a", Metric: "m", Curve: web},
		"externalMetric: {metric: m, file: load.csv, series: db, ramp: true, period: 2h}": whatif.ExternalMetric{Metric: "m", Curve: db},
	} {
		s, err := scenario(action)
		require.NoError(t, err)
		assert.Equal(t, want, s.Actions[0].Action)
	}
	for fields, want := range map[string]string{
		"file: load.csv":                          "s.yaml:6: spec.actions[0].externalMetric.file: " + csv + ":2: it has 2 series, so set series to one of `web`, `db`",
		"file: absent.csv":                        "externalMetric.file: open ",
		"file: load.csv, value: 1":                "externalMetric.file: give only one of value, points and file",
		"value: 1, series: db":                    "externalMetric.series: it picks a series of a file",
		"file: load.csv, series: db, period: 30m": "externalMetric.period: load.csv covers 1h0m0s, which is more than the period",
	} {
		_, err := scenario("externalMetric: {metric: m, " + fields + "}")
		assert.ErrorContains(t, err, want)
	}
}
