// Package schedule reads the schedule of a CronJob.
//
// A schedule is five fields (minute, hour, day of the month, month, day of the
// week), a macro such as @daily, or "@every" and a duration. It is read in UTC
// unless it is given a zone, whatever the zone of the machine, and the machine
// needs no zone files.
//
// A time that daylight saving skips does not fire that day, and one that it
// repeats fires twice, as in Kubernetes.
package schedule

import (
	"errors"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // For machines with no zone files.

	"github.com/robfig/cron/v3"
)

const lastYearToSkipADay = 2011

// Schedule is a parsed schedule. It never changes, so it can be shared. The
// zero Schedule never fires.
type Schedule struct {
	times cron.Schedule
}

// Parse reads spec in the named zone, or in UTC if timeZone is nil. A leading
// TZ= or CRON_TZ= in spec, which validation refuses, comes before either.
func Parse(spec string, timeZone *string) (Schedule, error) {
	zone := time.UTC
	var err error
	if strings.HasPrefix(spec, "TZ=") || strings.HasPrefix(spec, "CRON_TZ=") {
		prefix, rest, found := strings.Cut(spec, " ")
		if !found {
			return Schedule{}, errors.New("invalid schedule format: nothing follows the time zone")
		}
		_, name, _ := strings.Cut(prefix, "=")
		if zone, err = Zone(name); err != nil {
			return Schedule{}, fmt.Errorf("provided bad location %s: %w", name, err)
		}
		// The library panics on a zone with nothing after it, but looks for only one.
		spec = "TZ=UTC " + rest
	} else if timeZone != nil {
		if zone, err = Zone(*timeZone); err != nil {
			return Schedule{}, err
		}
	}
	times, err := cron.ParseStandard(spec)
	if err != nil {
		return Schedule{}, err
	}
	if fields, ok := times.(*cron.SpecSchedule); ok {
		fields.Location = zone
	}
	return Schedule{times: times}, nil
}

// Zone finds a zone of the IANA database. It refuses "Local", whose meaning
// depends on the machine.
func Zone(name string) (*time.Location, error) {
	if strings.EqualFold(name, "Local") {
		return nil, errors.New("timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones")
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, fmt.Errorf("unknown time zone %s", name)
	}
	return zone, nil
}

// Next returns the first time later than after at which the schedule fires, in
// the location of after. It is zero for a schedule that never fires, such as
// one for 30 February.
func (s Schedule) Next(after time.Time) time.Time {
	if s.times == nil {
		return time.Time{}
	}
	fields, ok := s.times.(*cron.SpecSchedule)
	// The library never gets past a day that a zone left out, as Samoa did at
	// the end of 2011. Until then it is given one offset at a time.
	for ok && after.Year() <= lastYearToSkipADay {
		local := after.Add(time.Second).In(fields.Location)
		_, end := local.ZoneBounds()
		if end.IsZero() {
			break
		}
		fixed := *fields
		fixed.Location = time.FixedZone(local.Zone())
		if next := fixed.Next(after); next.Before(end) {
			return next
		}
		after = end.Add(-time.Second).In(after.Location())
	}
	return s.times.Next(after)
}
