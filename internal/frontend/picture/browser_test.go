package picture_test

import (
	"bufio"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// A chromium is a headless one, driven over its DevTools pipe.
type chromium struct {
	commands *os.File
	replies  *bufio.Reader
	sent     int
	stop     func()
}

// shared is started by the first test that needs it, and serves one test at a time.
var shared *chromium

func TestMain(m *testing.M) {
	m.Run()
	if shared != nil {
		shared.stop()
	}
}

// A browser is a window with one page open.
// Any script error, policy violation, dialog or request for another resource fails the test.
type browser struct {
	*chromium
	t       *testing.T
	session string
	address string
	loaded  bool
}

type fields map[string]any

func browse(t *testing.T, page picture.Page) *browser {
	t.Helper()
	if shared == nil {
		shared = launch(t)
	}
	b := &browser{chromium: shared, t: t}
	file := filepath.Join(t.TempDir(), "page.html")
	require.NoError(t, os.WriteFile(file, []byte(written(t, page)), 0o600))
	b.address = (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()
	var target struct{ TargetID, SessionID string }
	b.call("Target.createTarget", fields{"url": "about:blank", "newWindow": true}, &target)
	t.Cleanup(func() {
		b.session = ""
		b.call("Target.closeTarget", fields{"targetId": target.TargetID}, nil)
	})
	b.call("Target.attachToTarget", fields{"targetId": target.TargetID, "flatten": true}, &target)
	b.session = target.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", nil, nil)
	}
	b.resize(1400, 1600)
	b.loaded = false
	b.call("Page.navigate", fields{"url": b.address}, nil)
	for !b.loaded {
		b.receive()
	}
	return b
}

func launch(t *testing.T) *chromium {
	program, err := exec.LookPath("chromium")
	if err != nil && !simtest.ToolsRequired() {
		t.Skip(err)
	}
	require.NoError(t, err)
	// Chromium's helpers may still write to the profile as it is removed, which t.TempDir would call a failure.
	profile, err := os.MkdirTemp("", "chromium")
	require.NoError(t, err)
	cmd := exec.Command(program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir="+profile)
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // It does not start as root otherwise.
	}
	theirInput, commands, err := os.Pipe()
	require.NoError(t, err)
	replies, theirOutput, err := os.Pipe()
	require.NoError(t, err)
	cmd.ExtraFiles = []*os.File{theirInput, theirOutput}
	require.NoError(t, cmd.Start())
	theirInput.Close()
	theirOutput.Close()
	require.NoError(t, replies.SetReadDeadline(time.Now().Add(9*time.Minute)))
	stop := func() {
		commands.Close() // Chromium exits when its pipe closes.
		stuck := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait()
		stuck.Stop()
		replies.Close()
		_ = os.RemoveAll(profile)
	}
	return &chromium{commands: commands, replies: bufio.NewReader(replies), stop: stop}
}

type message struct {
	ID                    int
	Method, SessionID     string
	Params, Result, Error json.RawMessage
}

func (b *browser) receive() (m message) {
	text, err := b.replies.ReadBytes(0)
	require.NoError(b.t, err)
	require.NoError(b.t, json.Unmarshal(text[:len(text)-1], &m))
	if m.SessionID != b.session {
		return m
	}
	switch m.Method {
	case "Page.loadEventFired":
		b.loaded = true
	case "Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening":
		b.t.Fatalf("%s: %s", m.Method, m.Params)
	case "Network.requestWillBeSent":
		var sent struct{ Request struct{ URL string } }
		require.NoError(b.t, json.Unmarshal(m.Params, &sent))
		assert.Equal(b.t, b.address, sent.Request.URL)
	}
	return m
}

func (b *browser) call(method string, params fields, result any) {
	b.t.Helper()
	b.sent++
	command := fields{"id": b.sent, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	text, err := json.Marshal(command)
	require.NoError(b.t, err)
	_, err = b.commands.Write(append(text, 0))
	require.NoError(b.t, err)
	m := b.receive()
	for m.ID != b.sent {
		m = b.receive()
	}
	require.Empty(b.t, string(m.Error), method)
	if result != nil {
		require.NoError(b.t, json.Unmarshal(m.Result, result))
	}
}

// eval returns the value of an expression, as text, once the page has drawn.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", fields{"awaitPromise": true, "expression": "new Promise(requestAnimationFrame).then(() => " + expression + ").then(String)"}, &reply)
	require.Empty(b.t, string(reply.ExceptionDetails))
	return reply.Result.Value
}

func quoted(text string) string {
	literal, _ := json.Marshal(text)
	return string(literal)
}

// texts returns what each element that matches a selector reads as.
func (b *browser) texts(selector string) []string {
	b.t.Helper()
	all := b.eval(`[...document.querySelectorAll(` + quoted(selector) + `)].map(e => e.innerText.replace(/\s+/g, ' ').trim() + '\n').join('')`)
	return strings.FieldsFunc(all, func(r rune) bool { return r == '\n' })
}

func (b *browser) text(selector string) string { return strings.Join(b.texts(selector), " | ") }

// view follows a link to a view of the page.
func (b *browser) view(fragment string) {
	b.eval(`new Promise(done => { addEventListener('hashchange', done, {once: true}); location.hash = ` + quoted(fragment) + ` })`)
}

func (b *browser) resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", fields{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

func (b *browser) press(selector, key string) {
	b.eval(`document.querySelector(` + quoted(selector) + `).focus()`)
	for _, kind := range []string{"rawKeyDown", "keyUp"} {
		b.call("Input.dispatchKeyEvent", fields{"type": kind, "key": key}, nil)
	}
}

// drag moves the pressed mouse along the top of an element, between two shares of its width.
func (b *browser) drag(selector string, from, to float64) {
	var box struct{ X, Y, Width float64 }
	require.NoError(b.t, json.Unmarshal([]byte(b.eval(`JSON.stringify(document.querySelector(`+quoted(selector)+`).getBoundingClientRect())`)), &box))
	for i, kind := range []string{"mousePressed", "mouseMoved", "mouseReleased"} {
		share := []float64{from, to, to}[i]
		b.call("Input.dispatchMouseEvent", fields{"type": kind, "x": box.X + share*box.Width, "y": box.Y + 8, "button": "left", "clickCount": 1}, nil)
	}
}

func (b *browser) click(selector string) { b.drag(selector, 0.5, 0.5) }

// painted counts the pixels of a canvas that have a colour.
func (b *browser) painted(canvas string, red, green, blue int) (pixels int) {
	colour, _ := json.Marshal([]int{red, green, blue, 255})
	count := b.eval(`{ const c = document.querySelector(` + quoted(canvas) + `), copy = new OffscreenCanvas(c.width, c.height).getContext('2d');
		copy.drawImage(c, 0, 0);
		const wanted = new Uint32Array(Uint8Array.from(` + string(colour) + `).buffer)[0];
		return new Uint32Array(copy.getImageData(0, 0, c.width, c.height).data.buffer).filter(pixel => pixel === wanted).length }`)
	require.NoError(b.t, json.Unmarshal([]byte(count), &pixels))
	return pixels
}
