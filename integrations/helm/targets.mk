dist: dist/helm-rollproof.tar.gz

# It packs the command that is in the same folder, so that tests can pack their own build.
%/helm-rollproof.tar.gz: %/rollproof integrations/helm/plugin.yaml integrations/helm/plugin.complete LICENSE
	mkdir -p $@.d/rollproof
	cp $< $@.d/rollproof/helm-rollproof
	cp $(filter-out $<,$^) $@.d/rollproof
	tar -czf $@ --owner=0 --group=0 -C $@.d rollproof
	rm -r $@.d
