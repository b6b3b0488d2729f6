import weka.attributeSelection.InfoGainAttributeEval;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;

/** Prints the seconds that Weka takes to score every attribute of an ARFF file, once the file is loaded. */
public class WekaRanking {
    public static void main(String[] arguments) throws Exception {
        Instances data = DataSource.read(arguments[0]);
        data.setClassIndex(data.numAttributes() - 1);
        long start = System.nanoTime();
        new InfoGainAttributeEval().buildEvaluator(data);
        System.out.println((System.nanoTime() - start) / 1e9);
    }
}
