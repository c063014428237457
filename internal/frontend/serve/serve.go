// Package serve puts a cluster on a loopback port for kubectl, and runs its clock.
//
// The port speaks TLS with a certificate made for this run, and takes one random
// bearer token. Both reach clients only through a kubeconfig that its owner alone can read.
package serve

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
)

const (
	loopback       = "127.0.0.1"
	headerTimeout  = 10 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 1 << 20
	// shutdownGrace is how long requests have to finish once the server is told to stop.
	shutdownGrace = 250 * time.Millisecond
)

// Options say how a cluster is served.
type Options struct {
	// Kubeconfig is the file to write. It is removed when the server stops.
	Kubeconfig string
	// Port is a port on loopback, or 0 for any.
	Port int
	// Speed is the simulated seconds that pass in a second, unless Paused.
	Speed  float64
	Paused bool
	// Ready is called once the kubeconfig has been written. Its error stops the server.
	Ready func(url string) error
	// Log receives each warning once.
	Log io.Writer
}

type server struct {
	cluster *kubetick.Cluster
	token   string
	api     http.Handler
	pacer   *pacer
	turn    sync.Mutex // See takeTurn.

	logMu  sync.Mutex
	log    io.Writer
	logged map[string]bool
}

// Run serves a cluster until the context ends, and then closes it.
func Run(ctx context.Context, c *kubetick.Cluster, o Options) error {
	defer c.Close()
	if err := checkSpeed(o.Speed); err != nil {
		return err
	}
	s := &server{cluster: c, token: rand.Text(), log: o.Log, logged: map[string]bool{}}
	s.pacer = newPacer(ctx, pace{speed: o.Speed, paused: o.Paused})
	s.api = kubeclient.Handler(c, kubeclient.AfterWrite(s.react), kubeclient.WithManagedFields())
	s.report(s.react())
	certificate, authority, err := newCertificate()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, strconv.Itoa(o.Port)))
	if err != nil {
		return err
	}
	defer listener.Close()
	url := "https://" + listener.Addr().String()
	if err := writeKubeconfig(ctx, o.Kubeconfig, credentials{url, authority, s.token}); err != nil {
		return err
	}
	remove := sync.OnceFunc(func() { removeKubeconfig(o.Kubeconfig, s.token) })
	defer remove()
	defer context.AfterFunc(ctx, remove)() // The program may not wait for a busy cluster to close.
	if err := o.Ready(url); err != nil {
		return err
	}
	return s.serve(ctx, listener, certificate)
}

func (s *server) serve(ctx context.Context, listener net.Listener, certificate tls.Certificate) (err error) {
	web := &http.Server{
		Handler:           s,
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12},
		ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    log.New(handshakeFilter{s}, "", 0),
	}
	var running sync.WaitGroup
	defer running.Wait()
	failed := make(chan error, 1)
	running.Go(func() { failed <- web.ServeTLS(listener, "", "") })
	running.Go(s.keepTime)
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	s.cluster.Close()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if web.Shutdown(grace) != nil {
		_ = web.Close() // Cuts off the clients that have stopped reading.
	}
	return err
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch command, isCommand := commandIn(r); {
	case subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+s.token)) != 1:
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Connection", "close")
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprintln(w, `{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure","message":"Unauthorized","reason":"Unauthorized","code":401}`)
	case isCommand && command == "why":
		s.why(w, r)
	case isCommand && command == "save":
		s.save(w)
	case isCommand:
		s.control(w, r, command)
	default:
		s.api.ServeHTTP(w, r)
	}
}

// react follows each write.
func (s *server) react() error {
	err := s.settle()
	for _, warning := range s.cluster.Warnings() {
		s.warn(warning)
	}
	return err
}

func (s *server) report(err error) {
	if isFailure(err) {
		s.warn(err.Error())
	}
}

func (s *server) warn(message string) {
	s.logMu.Lock()
	defer s.logMu.Unlock()
	if !s.logged[message] {
		s.logged[message] = true
		fmt.Fprintln(s.log, "warning:", printable(message))
	}
}
