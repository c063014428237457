package series_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/kubetick/kubetick/internal/file/series"
)

// read gives the points as "0s=1 1m0s=2", or the error.
func read(text, name string) string {
	points, err := series.Parse("f", []byte(text), name)
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, p := range points {
		words = append(words, fmt.Sprintf("%s=%.10g", p.After, p.Value))
	}
	return strings.Join(words, " ")
}

const matrix = `{"status": "success", "data": {"resultType": "matrix", "result": [
	{"metric": {"__name__": "rps", "pod": "a"}, "values": [[1735689600.5, "1.5"], [1735689630.5, "NaN"], [1735689660.5, "1.2e3"]]},
	{"metric": {"__name__": "rps", "pod": "b"}, "values": [[1735689660.5, "7"]]}]}}`

func TestOneCurveInTheFormsThatPeopleSave(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Time\tcpu\r\n0\t1.5\r\n60\t1200\r\n")
	require.NoError(t, err)
	for _, text := range []string{
		wide,
		"0,1.5\n60,1200",
		"0s,1500m\r1m,1.2k\r",
		"\ufeffsep=,\r\n\"Time\",\"sum(rate(x{a=\"\"b\"\",c=\"\"d\"\"}[5m]))\"\r\n2025-01-01 00:00:00,1.50 req/s\r\n2025-01-01 00:01:00,1.20K req/s",
		"Zeit;Last\n31.01.2025 23:59;1,5\n01.02.2025 00:00;1.200\n;\n",
		"Load of web\n\nExported,by me\nTime,Load,Note\n1/2/2025 11:59 AM,1.5,\"a\nb\"\n1/2/2025 12:00 PM,\"1,200\",\n",
		"Time,v\n1735689600000,1.5\n1735689615000,\n1735689630000,NaN\n1735689645000,null\n1735689660000,1.2E+03\n",
		"time,v\n2025-01-01T00:01:00Z,1200\n2025-01-01T01:00:00+01:00,1.5\n",
		",value,timestamp\n0,1.5,1735689600\n1,1200,1735689660\n",
		"Date;Time;v\n2025-01-01;23:59:00;1,5\n2025-01-02;00:00:00;1\u00a0200\n",
		"minute, cpu (millicores)\n0, 1500\n1, 1200000\n",
		"Time,cpu\nmin,millicores\n0,1500\n1,1200000\n",
		"t,v\n9:59,1500 ms\n10:00,20 min\n",
		"# By hand.\nt,v\n\"Jan 31, 2025 10:00\",1.5\nt,v\n\"Jan 31, 2025 10:01\",1200\n",
		`[{"metric": {}, "values": [[1735689600, "1.5"], [1735689660, "1200"]]}]`,
	} {
		assert.Equal(t, "0s=1.5 1m0s=1200", read(text, ""), text)
	}
	assert.Equal(t, "0s=536870912 1h0m0s=1610612736", read("0h,512 MiB\n1h,1.50 GiB", ""))
}

func TestANamePicksOneOfSeveralSeries(t *testing.T) {
	const columns, stacked = "Time,web,web-canary\n0,1,\n60,2,7\n", "Series;Time;Value\nweb;0;1\nweb;60;2\nweb-canary;60;7\n"
	for _, c := range [][3]string{
		{columns, "web", "0s=1 1m0s=2"},
		{columns, "Canary", "0s=7 1m0s=7"},
		{columns, "", "f:2: it has 2 series, so set series to one of `web`, `web-canary`"},
		{columns, "we", "f:2: \"we\" matches 2 series: `web`, `web-canary`"},
		{columns, "db", "f:2: it has no series \"db\", only `web`, `web-canary`"},
		{stacked, "web", "0s=1 1m0s=2"},
		{stacked, "canary", "0s=7 1m0s=7"},
		{"0,1,2\n60,3,4", "column 3", "0s=2 1m0s=4"},
		{matrix, "pod=a", "0s=1.5 1m0s=1200"},
		{matrix, `rps{pod="b"}`, "0s=7 1m0s=7"},
		{matrix, "", "f: it has 2 series, so set series to one of `rps{pod=\"a\"}`, `rps{pod=\"b\"}`"},
	} {
		assert.Equal(t, c[2], read(c[0], c[1]), c[0])
	}
}

func TestWhatIsWrongOrAmbiguousIsNamed(t *testing.T) {
	for _, c := range [][2]string{
		{"", "f: no row has a time and a value"},
		{"PK\x03\x04\x00", "f: this is not text"},
		{"t,v\n1/2/2025,1\n1/3/2025,2", `f:3: the date "1/3/2025" may have the day or the month first`},
		{"t,v\n0,\"1,234\"", `f:2: the mark in "1,234" may be for decimals or for thousands`},
		{"sep=;\nt;v\n0;1.234", `f:3: the mark in "1.234" may be`},
		{"t;v\n0;1,5\n1;2.5", `f:3: the marks in "2.5" do not fit`},
		{"t,v\n0,1,5", "f:2: the row has 3 cells, and the header 2"},
		{"t,v\n45658.5,1", `f:2: the time "45658.5" may be seconds, or a spreadsheet's count of days`},
		{"t,v\n1.74E+12,1\n1.74E+12,2", `the time "1.74E+12" comes twice`},
		{"t,v\n0,1\n60,2\n30,3", `f:4: the time "30" is out of order`},
		{"t,v\n0,1\nTotal,1", `f:3: cannot read the time "Total"`},
		{"t,v\n2025-01-01,1\n2025-13-01,1", `f:3: cannot read the time "2025-13-01"`},
		{"t,v\n#REF!,1\n60,2", `f:2: cannot read the time "#REF!"`},
		{"t,v\n0,45%", `f:2: the value "45%" is a percentage`},
		{"t,v\n0,4 apples", `f:2: the value "4 apples" has an unknown unit`},
		{"t,v\n0,4 req/s\n1,4 req/min", `f:3: the value "4 req/min" has another kind of unit`},
		{"t,v\n0,1\n1,-1", `f:3: the value "-1" is not a number of 0 or more`},
		{"t,v\n0,1\n1,+Inf", `f:3: the value "+Inf" is not a number`},
		{"t,v\n0,\"1\n1,2\n", `f:2: extraneous or missing "`},
		{"t,v\n0,NaN", "f:2: it holds no series of numbers"},
		{"{\n\"data\": }", "f:2: the JSON is broken"},
		{`{"status": "error", "error": "bad step"}`, `f: the query failed: "bad step"`},
		{`{"data": {"resultType": "vector", "result": []}}`, "f: this is the answer to an instant query"},
		{`{"data": {"resultType": "matrix", "result": []}}`, "f: the query matched no series"},
		{`{"panels": []}`, "f: this JSON is not the answer to a Prometheus range query"},
		{strings.Repeat(" ", series.MaxFileBytes+1), "f: the file is larger than the limit of 32 MiB"},
	} {
		assert.Contains(t, read(c[0], ""), c[1])
	}
}
