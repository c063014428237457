package kubetest

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/kubetick/kubetick/kubetest/faults"
)

const (
	seedVariable   = "KUBETEST_SEED"
	faultsVariable = "KUBETEST_FAULTS"
	noFaults       = "none"
)

// replayRequest reads what [replayCommand] writes. Only is nil for all of the seed's faults.
func replayRequest() (seed uint64, only []faults.ID, replaying bool, err error) {
	seedText, faultsText := os.Getenv(seedVariable), os.Getenv(faultsVariable)
	if seedText == "" && faultsText == "" {
		return 0, nil, false, nil
	}
	if seed, err = strconv.ParseUint(seedText, 10, 64); err != nil {
		return 0, nil, false, fmt.Errorf("%s is %q, and must be a whole number", seedVariable, seedText)
	}
	switch faultsText {
	case "":
		return seed, nil, true, nil
	case noFaults:
		return seed, []faults.ID{}, true, nil
	}
	for word := range strings.SplitSeq(faultsText, ",") {
		id, err := faults.ParseID(word)
		if err != nil {
			return 0, nil, false, fmt.Errorf("%s is %q, and must be %q or numbers between commas", faultsVariable, faultsText, noFaults)
		}
		only = append(only, id)
	}
	return seed, only, true, nil
}

func replayCommand(test string, seed uint64, only []faults.ID) string {
	var numbers, levels []string
	for _, id := range only {
		numbers = append(numbers, id.String())
	}
	for level := range strings.SplitSeq(test, "/") {
		levels = append(levels, "^"+regexp.QuoteMeta(level)+"$")
	}
	pkg := "."
	if info, ok := debug.ReadBuildInfo(); ok && strings.Contains(info.Path, "/") {
		pkg = strings.TrimSuffix(info.Path, ".test")
	}
	return fmt.Sprintf("%s=%d %s=%s go test -run '%s' %s", seedVariable, seed, faultsVariable, cmp.Or(strings.Join(numbers, ","), noFaults),
		strings.ReplaceAll(strings.Join(levels, "/"), "'", `'\''`), pkg)
}
