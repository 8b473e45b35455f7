// What stands in for a cloud: a folder of objects, a log of operations, delays and failures.
package main

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

type operation struct {
	Op      string     `json:"op"`
	Name    string     `json:"name"`
	URN     string     `json:"urn"`
	ID      string     `json:"id"`
	Inputs  properties `json:"inputs"`
	Preview bool       `json:"preview"`
	Config  properties `json:"config"`
	PID     int        `json:"pid"`
}

var cloud = os.Getenv("ECHO_CLOUD")

// perform logs an operation, takes its time and fails it if that was asked for.
func (p *provider) perform(op operation) error {
	op.Config, op.PID = p.config, os.Getpid()
	if err := record(op); err != nil || op.Preview {
		return err
	}
	if delay := number(op.Inputs["delayMs"]); delay > 0 && op.Op != "check" {
		select {
		case <-time.After(time.Duration(delay) * time.Millisecond):
		case <-p.cancelled.Done():
			return errors.New("cancelled")
		}
	}
	if p.shouldFail(op) {
		return fmt.Errorf("%s of %s failed on request", op.Op, op.Name)
	}
	return nil
}

func (p *provider) shouldFail(op operation) bool {
	subject := op.Op + ":" + op.Name
	if os.Getenv("ECHO_FAIL") != subject && text(op.Inputs["failOn"]) != op.Op {
		return false
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	p.tries[subject]++
	limit := number(op.Inputs["failTimes"])
	return limit == 0 || p.tries[subject] <= limit
}

// record appends in one write, because several provider processes share the log.
func record(op operation) error {
	if cloud == "" {
		return nil
	}
	line, err := json.Marshal(op)
	if err != nil {
		return err
	}
	log, err := os.OpenFile(filepath.Join(cloud, "log.jsonl"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = log.Write(append(line, '\n'))
	return errors.Join(err, log.Close())
}

func objectPath(id string) string {
	digest := sha256.Sum256([]byte(id))
	return filepath.Join(cloud, hex.EncodeToString(digest[:])+".json")
}

type object struct {
	ID      string     `json:"id"`
	Outputs properties `json:"outputs"`
}

func store(id string, outputs properties) error {
	if cloud == "" {
		return nil
	}
	data, err := json.Marshal(object{id, outputs})
	if err != nil {
		return err
	}
	return os.WriteFile(objectPath(id), data, 0o600)
}

// load returns nil for an object that does not exist.
func load(id string) (properties, error) {
	data, err := os.ReadFile(objectPath(id))
	if err != nil {
		return nil, unlessMissing(err)
	}
	var found object
	err = json.Unmarshal(data, &found)
	return found.Outputs, err
}

func remove(id string) error {
	return unlessMissing(os.Remove(objectPath(id)))
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
