package saved

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/file/saved/internal/graph"
)

const (
	// Version is that of the files that are written.
	Version = 2
	// MaxBytes bounds a file's contents, once uncompressed. 150,000 pods take a twentieth.
	MaxBytes = 1 << 30

	heading = manifest.SavedHeading
)

// Types names the Go type of each kind of object.
type Types = graph.Types

// Encode makes a file. If the cluster cannot be saved it writes nothing.
func Encode(out io.Writer, c *Cluster, types Types) error {
	data, err := graph.Encode(c, types)
	if err != nil {
		return err
	}
	if len(data) > MaxBytes {
		return fmt.Errorf("it takes %d bytes, and a file holds at most %d", len(data), MaxBytes)
	}
	_, headingErr := fmt.Fprintf(out, "%s%d\n", heading, Version)
	compressor, _ := gzip.NewWriterLevel(out, gzip.BestSpeed)
	_, err = compressor.Write(data)
	return cmp.Or(headingErr, err, compressor.Close())
}

// Decode tests a file's checksum and decodes it, as the present version whichever it is.
func Decode(file io.Reader, types Types) (*Cluster, error) {
	in := bufio.NewReader(file)
	version, err := readHeading(in)
	if err != nil {
		return nil, err
	}
	contents, size, err := unpack(in)
	if err != nil {
		return nil, err
	}
	c, decoder := &Cluster{}, graph.NewDecoder(contents, size, types)
	if version == 1 {
		c, err = readVersion1(decoder)
	} else {
		err = graph.Decode(decoder, c)
	}
	return c, cmp.Or(err, decoder.End())
}

// unpack tests a whole file, and returns a stream of its contents and their size. Only the
// packed bytes are kept, so a small file that unpacks to a great size costs no memory.
func unpack(in io.Reader) (contents io.Reader, size int, err error) {
	var packed bytes.Buffer
	var n int64
	stream, err := gzip.NewReader(io.TeeReader(io.LimitReader(in, 2*MaxBytes), &packed))
	if err == nil {
		n, err = io.Copy(io.Discard, io.LimitReader(stream, MaxBytes+1))
	}
	switch {
	case err != nil:
		return nil, 0, fmt.Errorf("%w: %w", graph.ErrDamaged, err)
	case n > MaxBytes:
		return nil, 0, fmt.Errorf("it unpacks to more than the limit of %d MiB", MaxBytes>>20)
	}
	return stream, int(n), stream.Reset(&packed)
}

// readHeading reads the first line, or says what the file is instead.
func readHeading(in *bufio.Reader) (version int, err error) {
	start, err := in.Peek(in.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	line, rest, _ := bytes.Cut(start, []byte("\n"))
	letters := bytes.ReplaceAll(start, []byte{0}, nil) // Those of UTF-16 too.
	_, err = fmt.Sscanf(string(line), heading+"%d\n", &version)
	switch recoded := len(rest) > 1 && rest[0] == 0x1f && rest[1] != 0x8b; { // Gzip's second byte is not UTF-8.
	case recoded, err == nil && bytes.HasSuffix(line, []byte("\r")), err != nil && bytes.Index(letters, []byte(heading)) > 0:
		return 0, fmt.Errorf("%w: it is a saved cluster that has been copied as text; copy the original as a binary file", graph.ErrDamaged)
	case err != nil && bytes.Contains(letters, []byte("apiVersion")):
		return 0, errors.New("it is not a saved cluster, but a manifest, a scenario or a dump: run or apply it, or start from a dump with --dump or WithDump")
	case err != nil:
		return 0, fmt.Errorf("it is not a saved cluster, which begins with %q", heading)
	case version < 1 || version > Version:
		return 0, fmt.Errorf("its format is version %d, and this kubetick reads 1 to %d: use a later release", version, Version)
	}
	_, err = in.Discard(min(len(line)+1, len(start)))
	return version, err
}
