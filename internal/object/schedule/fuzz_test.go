package schedule_test

import (
	"testing"
	"time"

	"github.com/robfig/cron/v3"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/object/schedule"
)

// FuzzParse checks that a schedule fires when it does for the library that Kubernetes uses.
func FuzzParse(f *testing.F) {
	for _, spec := range []string{"*/20 * * * *", "30 2 * * SUN", "0 0 30 2 *", "0 0 29 feb ?", "1-5/2,7 1 1 * *", "@every 90s", "@weekly", "TZ=", "CRON_TZ=Asia/Tokyo 0 3 * * *"} {
		f.Add(spec, uint32(100_000_000))
	}
	const zone = "America/New_York"
	f.Fuzz(func(t *testing.T, spec string, seconds uint32) {
		after := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(seconds) * time.Second)
		ours, err := schedule.Parse(spec, nil)
		if err != nil {
			return
		}
		next := ours.Next(after)
		require.True(t, next.IsZero() || next.After(after), next)
		if theirs, err := cron.ParseStandard("TZ=" + zone + " " + spec); err == nil {
			name := zone
			ours, err = schedule.Parse(spec, &name)
			require.NoError(t, err)
			if want := theirs.Next(after); !want.IsZero() { // It looks only five years ahead.
				require.Equal(t, want.UTC(), ours.Next(after).UTC())
			}
		}
	})
}
