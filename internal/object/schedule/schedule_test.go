package schedule_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/schedule"
)

func TestNext(t *testing.T) {
	for name, c := range map[string]struct {
		spec, zone, after string
		want              []string
	}{
		"steps":                   {"*/20 * * * *", "", "2025-01-01T00:20:00Z", []string{"2025-01-01T00:40:00Z", "2025-01-01T01:00:00Z"}},
		"UTC, not the caller's":   {"@daily", "", "2025-01-01T08:00:00+09:00", []string{"2025-01-01T09:00:00+09:00"}},
		"an interval":             {"@every 90s", "Asia/Tokyo", "2025-01-01T00:00:00Z", []string{"2025-01-01T00:01:30Z"}},
		"either kind of day":      {"0 0 2 * FRI", "", "2025-01-01T00:00:00Z", []string{"2025-01-02T00:00:00Z", "2025-01-03T00:00:00Z"}},
		"a zone":                  {"0 3 * * *", "Asia/Tokyo", "2025-01-01T00:00:00Z", []string{"2025-01-01T18:00:00Z"}},
		"a zone in the schedule":  {"CRON_TZ=Asia/Tokyo 0 3 * * *", "", "2025-01-01T00:00:00Z", []string{"2025-01-01T18:00:00Z"}},
		"an hour that is skipped": {"30 2 * * *", "America/New_York", "2025-03-08T12:00:00Z", []string{"2025-03-10T06:30:00Z"}},
		"an hour that repeats":    {"30 1 * * *", "America/New_York", "2025-11-01T12:00:00Z", []string{"2025-11-02T05:30:00Z", "2025-11-02T06:30:00Z"}},
		"one that did long ago":   {"30 1 * * *", "America/New_York", "2010-11-06T12:00:00Z", []string{"2010-11-07T05:30:00Z", "2010-11-07T06:30:00Z"}},
		"a day that was skipped":  {"0 0 1 * *", "Pacific/Apia", "2011-12-15T00:00:00Z", []string{"2011-12-31T10:00:00Z"}},
	} {
		t.Run(name, func(t *testing.T) {
			var zone *string
			if c.zone != "" {
				zone = &c.zone
			}
			s, err := schedule.Parse(c.spec, zone)
			require.NoError(t, err)
			at, err := time.Parse(time.RFC3339, c.after)
			require.NoError(t, err)
			for _, want := range c.want {
				at = s.Next(at)
				assert.Equal(t, want, at.Format(time.RFC3339))
			}
		})
	}
}

func TestAScheduleThatNeverFires(t *testing.T) {
	for _, zone := range []string{"UTC", "Pacific/Apia", "America/Sao_Paulo"} {
		s, err := schedule.Parse("0 0 30 2 *", &zone)
		require.NoError(t, err)
		for _, year := range []int{2000, 2010, 2025} {
			assert.True(t, s.Next(time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)).IsZero(), "%s in %d", zone, year)
		}
	}
	assert.True(t, schedule.Schedule{}.Next(time.Unix(0, 0)).IsZero())
}

func TestParseRefuses(t *testing.T) {
	for spec, want := range map[string]string{
		"":                    "empty spec string",
		"0 3 * * 7":           "end of range (7) above maximum (6): 7",
		"TZ=UTC":              "nothing follows the time zone",
		"CRON_TZ=":            "nothing follows the time zone",
		"TZ=UTC ":             "expected exactly 5 fields, found 0",
		"TZ=UTC TZ=UTC":       "expected exactly 5 fields, found 1",
		"TZ=Mars/Base @daily": "provided bad location Mars/Base: unknown time zone Mars/Base",
	} {
		_, err := schedule.Parse(spec, nil)
		assert.ErrorContains(t, err, want, "%q", spec)
	}
	_, err := schedule.Parse("@daily", ptr.To("Local"))
	assert.ErrorContains(t, err, "must be an explicit time zone")
}
