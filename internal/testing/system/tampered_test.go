package system_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/private"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/store"
)

// useIfItLoads reports whether a file is taken, and then uses the cluster in ways that must not panic.
func useIfItLoads(file []byte) bool {
	c, err := kubetick.Load(bytes.NewReader(file))
	if err != nil {
		return false
	}
	defer c.Close()
	_, _ = c.Unfinished()
	_ = c.Advance(20 * time.Second)
	_, _ = randomCall(c, uint64(len(file)))
	_ = c.Advance(time.Minute)
	_, _ = c.Table("all,nodes,events")
	_, _ = c.Usage()
	_ = c.Save(io.Discard)
	return true
}

func frozenBytes(tb testing.TB, version int, name string) []byte {
	file, err := os.ReadFile(frozenPath(version, name))
	check(tb, err)
	return file
}

// repacked changes what is inside a file's checksum.
func repacked(tb testing.TB, file []byte, change func(contents []byte)) []byte {
	heading, compressed, _ := bytes.Cut(file, []byte("\n"))
	stream, err := gzip.NewReader(bytes.NewReader(compressed))
	check(tb, err)
	contents, err := io.ReadAll(stream)
	check(tb, err)
	change(contents)
	out := bytes.NewBufferString(string(heading) + "\n")
	packer, _ := gzip.NewWriterLevel(out, gzip.NoCompression)
	_, _ = packer.Write(contents)
	check(tb, packer.Close())
	return out.Bytes()
}

func FuzzLoad(f *testing.F) {
	files := [][]byte{frozenBytes(f, 1, "busy"), frozenBytes(f, 2, "busy")}
	for at := uint(0); at < 60_000; at += 4001 {
		f.Add(at, []byte{byte(at % 11)})
	}
	f.Fuzz(func(t *testing.T, at uint, patch []byte) {
		useIfItLoads(repacked(t, files[at%2], func(contents []byte) { copy(contents[at%uint(len(contents)):], patch) }))
	})
}

// edited decodes a file, lets a function change it, and encodes it again.
func edited(t *testing.T, file []byte, edit func(*saved.Cluster)) []byte {
	types := (*private.Of(api.Empty(nil))).Types()
	c, err := saved.Decode(bytes.NewReader(file), types)
	require.NoError(t, err)
	edit(c)
	var out bytes.Buffer
	require.NoError(t, saved.Encode(&out, c, types))
	return out.Bytes()
}

// spoil walks down a value by chance, through parts that are not zero, and changes the one where it stops.
func spoil(random *rand.Rand, v reflect.Value) (path string) {
	var parts []int
	for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		if v.Type().Field(i).IsExported() && !v.Field(i).IsZero() {
			parts = append(parts, i)
		}
	}
	switch kind, deeper := v.Kind(), random.IntN(8) > 0; {
	case len(parts) > 0:
		i := oneOf(random, parts...)
		return "." + v.Type().Field(i).Name + spoil(random, v.Field(i))
	case deeper && kind == reflect.Slice && v.Len() > 0:
		return spoil(random, v.Index(random.IntN(v.Len())))
	case deeper && (kind == reflect.Pointer || kind == reflect.Interface) && !v.IsNil():
		return spoil(random, v.Elem())
	case !v.CanSet():
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Date(oneOf(random, 1, 1999, 2001, 9999), 1, 1, 0, 0, 0, 0, time.UTC)))
	case v.CanInt():
		v.SetInt(oneOf[int64](random, -1, 0, 3, math.MaxInt64, math.MinInt64))
	case v.CanUint():
		v.SetUint(oneOf(random, random.Uint64N(150), random.Uint64N(50), math.MaxUint64))
	case kind == reflect.String:
		v.SetString(oneOf(random, "", "node-1", "pods"))
	case deeper && kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	default:
		v.SetZero()
	}
	return path
}

func TestATamperedFileIsRefusedOrHarmless(t *testing.T) {
	names, taken, tries := slices.Sorted(maps.Keys(frozen)), 0, effort.Count(40, 1000)
	for seed := range tries {
		random, path := rand.New(rand.NewPCG(uint64(seed), 0)), ""
		name := oneOf(random, names...)
		file := edited(t, frozenBytes(t, saved.Version, name), func(c *saved.Cluster) {
			part := oneOf[any](random, c, &c.Objects, &c.Objects, &c.Loops, &c.Loops, &c.Queues)
			path = fmt.Sprintf("%T%s", part, spoil(random, reflect.ValueOf(part)))
		})
		assert.NotPanics(t, func() {
			if useIfItLoads(file) {
				taken++
			}
		}, "seed %d spoils %s in %s", seed, path, name)
	}
	require.True(t, taken > tries/4 && taken < tries, "%d of %d load", taken, tries)
}

func TestEveryLoopTakesEveryKey(t *testing.T) {
	require.True(t, useIfItLoads(edited(t, frozenBytes(t, saved.Version, "busy"), func(c *saved.Cluster) {
		var all []store.ID
		for id := range c.LastID + 2 {
			all = append(all, id)
		}
		c.Queues = saved.Convert(kubetick.BuiltInLoops(), func(loop string) saved.Queue { return saved.Queue{Loop: loop, Due: all} })
	})))
}
