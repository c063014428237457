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

// Schedule is a parsed schedule. It never changes, so it can be shared. The
// zero Schedule never fires.
type Schedule struct {
	times cron.Schedule
	zone  *time.Location
}

// Parse reads spec in the named zone, or in UTC if timeZone is nil. A leading
// TZ= or CRON_TZ= in spec, which validation refuses, comes before either.
func Parse(spec string, timeZone *string) (Schedule, error) {
	if strings.HasPrefix(spec, "TZ=") || strings.HasPrefix(spec, "CRON_TZ=") {
		prefix, rest, found := strings.Cut(spec, " ")
		if !found {
			return Schedule{}, errors.New("invalid schedule format: nothing follows the time zone")
		}
		_, name, _ := strings.Cut(prefix, "=")
		spec, timeZone = strings.TrimSpace(rest), &name
	}
	zone := time.UTC
	if timeZone != nil {
		var err error
		if zone, err = Zone(*timeZone); err != nil {
			return Schedule{}, err
		}
	}
	// The library panics on a zone with nothing after it, so it always gets a whole one.
	if spec != "" {
		spec = "TZ=UTC " + spec
	}
	times, err := cron.ParseStandard(spec)
	if err != nil {
		return Schedule{}, err
	}
	if fields, ok := times.(*cron.SpecSchedule); ok {
		fields.Location = zone
	}
	return Schedule{times: times, zone: zone}, nil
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
	return s.times.Next(after)
}
