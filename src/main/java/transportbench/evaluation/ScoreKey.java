package transportbench.evaluation;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.apache.commons.codec.digest.DigestUtils;
import transportbench.dataset.Dataset;
import transportbench.io.AtomicFiles;
import transportbench.io.Json;
import transportbench.model.Baseline;
import transportbench.run.Run;
import transportbench.run.RunManifest;

/**
 * Everything that a set of scores depends on. Cached scores are used only if their key is equal.
 *
 * @param fingerprint the fingerprint of the data that the run was trained on
 * @param dataFiles a digest of the dataset's current files, which is far quicker to compute than the fingerprint and
 *     also covers the stored noise
 * @param model a digest of a run's manifest, program and weights, or of what the baselines are fitted on
 */
record ScoreKey(int version, String fingerprint, String dataFiles, String model) {
    /**
     * The version of the scoring. Raise it with any change to the metrics, the inspector, the baselines or the way that
     * a stored run predicts. Then refresh the shipped scores: {@code evaluate --rescore sample-data/runs/*}.
     */
    static final int VERSION = 3;

    static ScoreKey of(Run run, String dataFiles) {
        return new ScoreKey(
                VERSION,
                run.manifest().dataset().fingerprint(),
                dataFiles,
                digest(Json.text(List.of(run.manifest(), run.snapshot())), run.modelFiles()));
    }

    /** Returns the key of the baselines that are fitted with a run's split and normalisation. */
    static ScoreKey ofBaselines(RunManifest template, String dataFiles) {
        List<String> names = BaselineScores.MODELS.stream().map(Baseline::name).toList();
        return new ScoreKey(
                VERSION,
                template.dataset().fingerprint(),
                dataFiles,
                digest(Json.text(List.of(names, template.split(), template.normaliser())), List.of()));
    }

    static String digestOfFiles(Dataset dataset) {
        return digest("", dataset.files());
    }

    /**
     * Hashes a text and two CRCs of each file. The CRCs detect accidental changes, and in a freshly started JVM they
     * are many times faster than a SHA-256 of the file.
     */
    private static String digest(String text, List<Path> files) {
        MessageDigest digest = DigestUtils.updateDigest(DigestUtils.getSha256Digest(), text);
        byte[] buffer = new byte[1 << 16];
        for (Path file : files) {
            List<Checksum> sums = List.of(new CRC32(), new CRC32C());
            try (InputStream bytes = Files.newInputStream(file)) {
                for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
                    for (Checksum sum : sums) {
                        sum.update(buffer, 0, count);
                    }
                }
            } catch (IOException e) {
                throw AtomicFiles.cannotRead(file, e);
            }
            sums.forEach(sum -> DigestUtils.updateDigest(digest, sum.getValue() + " "));
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
