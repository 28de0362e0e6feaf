dist: dist/kubectl-rollproof.tar.gz

# It packs the command that is in the same folder, so that tests can pack their own build.
%/kubectl-rollproof.tar.gz: %/rollproof integrations/kubectl/kubectl_complete-rollproof
	mkdir -p $@.d
	cp $< $@.d/kubectl-rollproof
	cp $(filter-out $<,$^) $@.d
	tar -czf $@ --owner=0 --group=0 -C $@.d kubectl-rollproof kubectl_complete-rollproof
	rm -r $@.d
